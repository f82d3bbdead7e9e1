// This file imports nothing, since the editor's client takes these lists too.
export const MARKDOWN_EXTENSIONS = ['md', 'markdown', 'mdown', 'mkd', 'mdc', 'mdx'];
export const LOG_EXTENSIONS = ['json', 'jsonl', 'ndjson'];
export const TABLE_EXTENSIONS = ['csv', 'tsv'];
export const YAML_EXTENSIONS = ['yaml', 'yml'];
export const JINJA_EXTENSIONS = ['j2', 'jinja', 'jinja2'];
const MUSTACHE_EXTENSIONS = ['hbs', 'handlebars', 'mustache'];
export const TEMPLATE_EXTENSIONS = [
  ...JINJA_EXTENSIONS,
  ...MUSTACHE_EXTENSIONS,
  'liquid',
  'prompty',
  'tmpl',
  'tpl',
  'gotmpl',
];
export const SAMPLE_SUFFIX = '.sample.json';
