// Links that would mislead, and text that would become a link by accident.
import { isLinked, partOf, textSpan } from '../message/spans';
import type { Mark, Span } from '../message/tree';
import { hiddenHost } from '../targets';
import type { Lowering } from './lowering';
import { retyped } from './tokens';

/** What follows the host in `git@github.com:org/repo.git`. */
const REMOTE_PATH = /^:[\w./~-]*[\w/]/;

const linkOf = (span?: Span): Mark | undefined => span?.marks.find(({ type }) => type === 'link');

/** `[bank.example](https://evil.example)` gets the label "bank.example (evil.example)". */
export function withRealHosts(spans: readonly Span[], { record, target }: Lowering): readonly Span[] {
  const result: Span[] = [];
  let label = '';
  for (const [index, span] of spans.entries()) {
    result.push(span);
    const link = linkOf(span);
    if (link?.opener !== '[') continue;
    label += span.text;
    if (link === linkOf(spans[index + 1])) continue;
    const { url = '', content } = link;
    const host = label === url || target.links?.test(url) === false ? undefined : hiddenHost(label, url);
    label = '';
    if (host === undefined) continue;
    record('link', link);
    const marks = span.marks.slice(0, span.marks.indexOf(link) + 1);
    result.push(textSpan({ start: content.end, end: content.end }, ` (${host})`, marks));
  }
  return result.length > spans.length ? result : spans;
}

/** With what only looks like an address as code, where nothing is a link. */
export function withoutFalseLinks(written: readonly Span[], { draws, target }: Lowering): readonly Span[] {
  if (!draws('inline-code')) return written;
  const spans = written.some(isRemote) ? withRemotesAsCode(written) : written;
  const { falseLinks } = target;
  const mayHoldOne = (span: Span) => span.type === 'text' && /\.\w/.test(span.text) && !isLinked(span);
  if (!falseLinks || !spans.some(mayHoldOne)) return spans;
  return spans.flatMap((span) => (mayHoldOne(span) ? retyped([span], falseLinks, 'code') : span));
}

/** Markdown takes the start of a Git remote for a mail address. */
function isRemote(span: Span, index: number, spans: readonly Span[]): boolean {
  const [link, next] = [linkOf(span), spans[index + 1]];
  return (
    link?.opener === '' &&
    link.url?.startsWith('mailto:') === true &&
    next?.type === 'text' &&
    REMOTE_PATH.test(next.text)
  );
}

function withRemotesAsCode(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (let index = 0, span; (span = spans[index]); index++) {
    const next = isRemote(span, index, spans) ? spans[++index] : undefined;
    if (!next) {
      result.push(span);
      continue;
    }
    const path = partOf(next, 0, REMOTE_PATH.exec(next.text)?.[0].length);
    result.push({ type: 'code', start: span.start, end: path.end, text: span.text + path.text, marks: next.marks });
    if (path !== next) result.push(partOf(next, path.text.length));
  }
  return result;
}
