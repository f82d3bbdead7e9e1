// Counts the work of every stage in characters, so that a test can bound it without a clock.
import { vi } from 'vitest';
import { Budget } from '../../server/src/engine/cut/budget';
import { Document } from '../../server/src/engine/markdown/document';
import { FactIndex } from '../../server/src/engine/markdown/fact-index';
import { Scanner } from '../../server/src/engine/markdown/scanner';
import { LinePrinter } from '../../server/src/engine/print/lines/line-printer';
import { MarkdownPrinter } from '../../server/src/engine/print/markdown';

/**
 * `examined`: what rules, cleaning, reading and lowering went through, since each keeps its result as a fact of a segment.
 * `revisited`: the segments whose kept facts were gone through, which is not in characters.
 */
export function workOf(run) {
  const work = { parsed: 0, examined: 0, printed: 0, measured: 0, revisited: 0 };
  const watch = ({ prototype }, method, stage, lengthOf) => {
    const original = prototype[method];
    return vi.spyOn(prototype, method).mockImplementation(function (...parameters) {
      const isKnown = method === 'fact' && parameters[0].facts[parameters[1].slot] !== undefined;
      const result = original.apply(this, parameters);
      if (!isKnown) work[stage] += lengthOf(result, ...parameters);
      return result;
    });
  };
  const spies = [
    watch(Scanner, 'scan', 'parsed', ({ extent }) => extent.text.length),
    watch(Document, 'fact', 'examined', (_, segment) => segment.length),
    watch(FactIndex, 'hitsIn', 'revisited', (hits) => hits.length),
    watch(MarkdownPrinter, 'print', 'printed', ({ body }) => body.length),
    watch(LinePrinter, 'print', 'printed', ({ body }) => body.length),
    watch(Budget, 'plus', 'measured', (_, __, text) => text.length),
    watch(Budget, 'measure', 'measured', (_, { text }) => text.length),
  ];
  try {
    run();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return work;
}
