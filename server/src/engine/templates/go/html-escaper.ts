// Go's html/template, as far as a chat's few tags reach: text, comments and quoted attributes.
import { htmlEscaped, percentEncoded } from '../characters';
import { notImitated } from '../errors';
import type { Edit } from '../../types';

/** In `url`, an address has begun; in `query`, it has passed its `?` or `#`. */
type Place = 'text' | 'comment' | 'tag' | 'attribute' | 'url-start' | 'url' | 'query';

const IN_TEXT = /<(?:!--|\/?[a-z]|!doctype)?/gi;
const IN_TAG = />|([^\s=>]+)\s*=\s*(["'])/g;
const URL_ATTRIBUTE = /^href$|src|ur[il]/i;
const UNSAFE_SCHEME = /^(?!(?:https?|mailto):)[^/:]*:/i;

/** Follows the text of a template as it is written out, to know how each value must be escaped. */
export class HtmlEscaper {
  private place: Place = 'text';
  private quote = '"';

  /** `lessThan` is what stands for `<`, since a program may turn the entity back. */
  constructor(private readonly lessThan = '&lt;') {}

  /** What it does to a piece of the template: it drops comments, and escapes a `<` that opens no tag. */
  editsOf(text: string): Edit[] {
    const edits: Edit[] = [];
    for (let offset = 0; offset < text.length;) offset = this.advance(text, offset, edits);
    return edits;
  }

  /** `escaper` is the last function of the tag, which html/template does not repeat. */
  value(text: string, isTrusted: boolean, escaper?: string): string {
    const { place } = this;
    if (place === 'comment') return '';
    if (place === 'tag') throw notImitated('<tag name={{ … }}>');
    if (place === 'text' && isTrusted) return text;
    if (escaper === 'html' && (place === 'text' || place === 'attribute')) return text;
    const isDone = place === 'text' || place === 'attribute' || escaper === 'urlquery';
    return htmlEscaped(isDone ? text : this.address(text))
      .replaceAll('+', '&#43;')
      .replaceAll('&lt;', this.lessThan);
  }

  private address(text: string): string {
    if (this.place === 'url-start' && UNSAFE_SCHEME.test(text)) return '#ZgotmplZ';
    const encode = (part: string) =>
      percentEncoded(part, this.place === 'query' ? '' : '!#$&*+,/:;=?@[]').replace(/%../g, (byte) =>
        byte.toLowerCase(),
      );
    return this.place === 'query'
      ? encode(text)
      : text.replace(/(%[\da-f]{2})|[^]/giu, (part, done?: string) => done ?? encode(part));
  }

  private advance(text: string, offset: number, edits: Edit[]): number {
    if (this.place === 'comment') {
      const closer = text.indexOf('-->', offset);
      const end = closer < 0 ? text.length : closer + '-->'.length;
      if (closer >= 0) this.place = 'text';
      edits.push({ start: offset, end, text: '' });
      return end;
    }
    if (this.place !== 'text' && this.place !== 'tag') return this.inAttribute(text, offset);

    const pattern = this.place === 'text' ? IN_TEXT : IN_TAG;
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (!match) return text.length;
    const [found, name, quote] = match;
    const range = { start: match.index, end: pattern.lastIndex };
    if (found === '<') edits.push({ ...range, text: this.lessThan });
    else if (found === '<!--') {
      edits.push({ ...range, text: '' });
      this.place = 'comment';
    } else if (name && quote) [this.place, this.quote] = [URL_ATTRIBUTE.test(name) ? 'url-start' : 'attribute', quote];
    else this.place = /^>|^<!/.test(found) ? 'text' : 'tag';
    return range.end;
  }

  private inAttribute(text: string, offset: number): number {
    const closer = text.indexOf(this.quote, offset);
    if (closer >= 0) this.place = 'tag';
    else if (this.place === 'url-start' || this.place === 'url')
      this.place = /[?#]/.test(text.slice(offset)) ? 'query' : 'url';
    return closer < 0 ? text.length : closer + 1;
  }
}
