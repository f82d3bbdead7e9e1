// What a Feishu card or post shows.
import type { Nodes } from 'mdast';
import type { Say } from '../../text/locale';
import { field, isRecord, listField, stringField } from '../../text/unknown';
import { TARGETS } from '../../targets';
import type { Variant } from '../../targets/target';
import type { Fault } from '../fault';
import { nodesOf, rangeOf } from '../markdown/nodes';
import { refusal, textIn, type Body, type Path, type RequestText, type Piece, type Row } from '../request';
import { labelled, RULE, undrawn } from '../rows';

const target = 'feishu';
const MAX_PATH = 24;
const CONTAINER = /^(?:div|note|action|column_set|column|form|collapsible_panel|interactive_container|text_tag)$/;

/** Most texts are spared the parser: only one that has `sign` can hold such a node. */
export const nodesIn = (text: string, type: string, sign: string): Nodes[] =>
  text.includes(sign) ? nodesOf(text).filter((node) => node.type === type) : [];

function pictureFaults(text: string, say: Say): Fault[] {
  const why = say('a picture needs the key of an upload, not an address.', '图片须使用上传后得到的 key，不能用地址。');
  const { kind, refused, message } = refusal('syntax', [], target, say, why);
  const description = 'ErrCode: 200570; ErrMsg: card contains invalid image keys';
  return nodesIn(text, 'image', '![').flatMap((node) => {
    if (node.type !== 'image' || TARGETS.feishu.uploads?.test(node.url)) return [];
    return { kind, refused, message, syntax: 'picture', description, ...rangeOf(node) };
  });
}

const ofElement = (element: Body, path: Path, variant?: Variant): RequestText[] =>
  textIn(element, path, ['content'], { target, variant }).map((each) => ({
    ...each,
    faults: (say) => pictureFaults(each.text, say),
  }));

/** The elements of a card, in columns and panels too. Of a post, only `postRows` has the order. */
export function rowsIn(value: unknown, path: Path, variant?: Variant): Row[] {
  if (path.length > MAX_PATH) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => rowsIn(item, [...path, index], variant));
  if (!isRecord(value)) return [];
  const tag = stringField(value, 'tag');
  if (tag === 'text') return textIn(value, path, ['text'], { target, parseMode: 'none' });
  if (tag === 'md') return textIn(value, path, ['text'], { target });
  if (tag === 'markdown') return ofElement(value, path, variant);
  if (tag === 'lark_md') return ofElement(value, path, tag);
  if (value.i18n && !value.content) return [undrawn('i18n')];
  if (path.at(-1) === 'title') return labelled('title', value, 'content');
  if (tag === 'plain_text' && path.at(-1) !== 'text') return labelled('text', value, 'content');
  if (tag === 'plain_text') return textIn(value, path, ['content'], { target, parseMode: 'none' });
  if (tag === 'button') return labelled('button', value, 'text', 'content');
  if (tag === 'hr') return [RULE];
  if (tag && !CONTAINER.test(tag)) return [undrawn(tag)];
  // The header is on top, wherever its key stands. The config is not shown.
  const keys = new Set(['header', 'i18n_header', ...Object.keys(value).filter((key) => key !== 'config')]);
  return [...keys].flatMap((key) => rowsIn(value[key], [...path, key], variant));
}

function pieceOf(element: unknown): Piece {
  const [tag = '', label, address] = ['tag', 'text', 'href'].map((key) => stringField(element, key));
  if (tag === 'a') return { kind: 'link', label: label ?? address ?? '', address };
  if (tag === 'at')
    return { kind: 'mention', label: `@${stringField(element, 'user_name') ?? stringField(element, 'user_id') ?? ''}` };
  if (tag === 'hr') return { kind: 'rule', label: '' };
  return label === undefined ? { kind: 'undrawn', label: tag } : { kind: 'text', label };
}

/** Markdown takes a paragraph of its own. */
function ofParagraph(paragraph: unknown): Row[] {
  const elements = [paragraph].flat();
  const pieces = elements.filter((element) => field(element, 'tag') !== 'md').map(pieceOf);
  const markdown = elements.filter((element) => field(element, 'tag') === 'md');
  return [...(pieces.length > 0 ? [pieces] : []), ...rowsIn(markdown, [])];
}

/** A post has a title and paragraphs for each language. A webhook's stands under "post". */
export function postRows(content: unknown): Row[] {
  const post = field(content, 'post') ?? content;
  const versions = isRecord(post) && !('content' in post) ? Object.values(post) : [post];
  return versions.flatMap((version) => [
    ...labelled('title', version, 'title'),
    ...listField(version, 'content').flatMap(ofParagraph),
  ]);
}
