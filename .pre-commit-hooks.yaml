- id: chatmd-check
  name: chatmd check
  description: Report Markdown that will go wrong in a chat.
  language: node
  entry: chatmd check --ignore-unknown
  files: (?i)\.(md|markdown|mdown|mkd|mdc|mdx|j2|jinja|jinja2|hbs|handlebars|mustache|liquid|prompty|tmpl|tpl|gotmpl)$

- id: chatmd-fix
  name: chatmd fix
  description: Apply the safe fixes. Prompts are left alone, since a model reads those bytes.
  language: node
  entry: chatmd fix
  files: (?i)\.(md|markdown|mdown|mkd|mdx)$
  exclude: (?i)(\.(prompt|instructions|agent|chatmode)|(^|/)(skill|copilot-instructions|\.(github|claude)/agents/(?!readme\.md)[^/]+|\.claude/rules/.+))\.md$
