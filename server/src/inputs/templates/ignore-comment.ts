import type { TemplateLanguage } from '../../engine/service';
import { TemplateFile, type TemplateRequest } from './template-file';

/** Each takes the line ending after it along, so that the message stays as it is. */
const COMMENTS: Partial<Record<TemplateLanguage, (text: string) => string>> = {
  go: (text) => `{{/* ${text} */ -}}`,
  jinja: (text) => `{# ${text} -#}`,
  liquid: (text) => `{% # ${text} -%}`,
  handlebars: (text) => `{{! ${text} }}`,
  mustache: (text) => `{{! ${text} }}`,
};

/** An ignore comment in the template's own syntax, for a line of its own. Nothing for a text that no engine renders. */
export function ignoreComment(directive: string, request: TemplateRequest): string | undefined {
  const file = new TemplateFile(request);
  return file.hasTags ? COMMENTS[file.language]?.(`chatmd-${directive}`) : undefined;
}
