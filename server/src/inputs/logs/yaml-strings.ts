// The strings of a YAML file that is no log, such as a Dify flow's prompts or an Alertmanager receiver's message.
import { isMap, isPair, isSeq, visit, type Document, type Scalar, type YAMLSeq } from 'yaml';
import { jsonValue } from '../../engine/service';
import type { JsonPath } from '../json/outline';
import { looksLikeCode } from '../source-code';
import { isJsonTemplate } from '../templates/recognise';
import { isString, valueOf } from '../yaml/parse';
import { placeOf, type Place } from '../yaml/places';
import type { LogEntry, Reply } from './conversation';
import { roleNamed } from './role';

/** Keys whose strings are programs, queries or keys. */
const CODE_KEY =
  /(?:^|[_.-])(?:code|script|run|shell|command|cmd|args|expr|sql|jq|regex|pattern|key|cert|ca|html|css|json|ya?ml|conf|ini|toml|sh|py|js)$/i;
/** Not GitHub's `${{ … }}`. */
const TAG = /(?<!\$)\{\{[^]*?\}\}|\{%[^]*?%\}/g;

interface About {
  keys: JsonPath;
  /** Whether it has several lines of prose. Otherwise it is here as a template, or for its place. */
  isProse: boolean;
  sending?: Place;
}

export type YamlString = Reply & About;

export const isYamlString = (entry: LogEntry): entry is YamlString => 'isProse' in entry;

/** Prose of several lines, templates, and a receiver's message; but no program, and nothing that a user says to an assistant. */
export function stringsIn(document: Document): (About & { scalar: Scalar<string> })[] {
  const found: (About & { scalar: Scalar<string> })[] = [];
  const root = valueOf(document);
  const questions = new Set<unknown>();
  visit(document, {
    Seq(_, list) {
      for (const message of questionsIn(list)) questions.add(message);
    },
    Map: (_, map) => (questions.has(map) ? visit.SKIP : undefined),
    Scalar(role, scalar, ancestors) {
      if (role === 'key' || !isString(scalar)) return;
      const keys = ancestors.flatMap((node, depth): JsonPath => {
        if (isPair(node)) return [String(node.key)];
        return isSeq(node) ? [node.items.indexOf(ancestors[depth + 1] ?? scalar)] : [];
      });
      const text = scalar.value;
      const key = keys.findLast((name) => typeof name === 'string') ?? '';
      const sending = placeOf(root, keys);
      const hasTags = text.search(TAG) >= 0;
      const isCode = () =>
        CODE_KEY.test(key) || looksLikeCode(text) || jsonValue(text) !== undefined || isJsonTemplate(text);
      const isProse = text.trim().includes('\n') && !isCode();
      const isTemplate = hasTags && (sending !== undefined || isMessageTemplate(text, key, keys));
      if (isProse || isTemplate || (sending?.to && text.trim())) found.push({ scalar, keys, isProse, sending });
    },
  });
  return found;
}

/** A path or a setting has no words around its tags. Prometheus renders a rule's annotations, with variables of its own. */
function isMessageTemplate(text: string, key: string, keys: JsonPath): boolean {
  if (key.startsWith('template.') || /\{\{-?\s*define\s/.test(text) || isJsonTemplate(text)) return true;
  const hasWords = /\p{sc=Han}|\p{L}\S* |\s\S*\p{L}/u.test(text.replace(TAG, '\0'));
  return hasWords && !CODE_KEY.test(key) && !keys.includes('rules') && !looksLikeCode(text);
}

/** Where no assistant answers, a user's message is a prompt. */
function questionsIn({ items }: YAMLSeq): unknown[] {
  const spokenBy = (role: string) => items.filter((item) => isMap(item) && roleNamed(item.get('role')) === role);
  return spokenBy('assistant').length > 0 ? spokenBy('user') : [];
}
