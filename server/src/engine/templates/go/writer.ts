// Writes a Go template's texts and values, as text/template or html/template does.
import { insertion, shifted } from '../../text/edits';
import type { Range } from '../../types';
import { Gap, Gaps } from '../gaps';
import { Output } from '../output';
import { show } from './fmt';
import type { HtmlEscaper } from './html-escaper';
import type { Pipeline } from './syntax';
import { methodOf, TextMap, Trusted, type Value } from './values';

export class Writer {
  readonly output = new Output();
  readonly gaps = new Gaps();
  /** While a block of another file runs: the tag that called it, which stands for all of it. */
  anchor?: Range;
  /** The label that the current tag has asked for in vain. */
  absent?: string;

  constructor(private readonly html?: HtmlEscaper) {}

  /** `text` stands at `start` in its template. */
  copy(text: string, start: number): void {
    const { output, anchor } = this;
    let done = 0;
    for (const edit of [...(this.html?.editsOf(text) ?? []), insertion(text.length, '')]) {
      if (anchor) output.include(text.slice(done, edit.start), anchor);
      else output.copy(text.slice(done, edit.start), start + done);
      output.include(edit.text, anchor ?? shifted(edit, start));
      done = edit.end;
    }
  }

  /** `call` is the content of the `tag`, as written, and `pipeline` what made the value. */
  print(value: Value, tag: Range, call: string, pipeline?: Pipeline): void {
    const text = value instanceof Gap ? this.gaps.placeholder(value, call) : this.textOf(value, pipeline);
    this.output.print(text, this.anchor ?? tag);
  }

  private textOf(value: Value, pipeline: Pipeline | undefined): string {
    const { gaps, html, absent } = this;
    if (value === '' && absent) gaps.blank.add(absent);
    if (value instanceof TextMap && methodOf(value, 'SortedPairs')) gaps.caveats.add('label-set');
    if (!html) return value === null ? '<no value>' : show(value);
    const last = pipeline?.commands.at(-1)?.[0];
    const escaper = last?.kind === 'function' ? last.name : undefined;
    return html.value(value === null ? '' : show(value), value instanceof Trusted, escaper);
  }
}
