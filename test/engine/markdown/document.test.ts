import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Document } from '../../../server/src/engine/markdown/document';
import { COMMON_MARK, grammarOf } from '../../../server/src/engine/markdown/grammar';
import { grammarFor } from '../../../server/src/engine/intent';
import { resolveSettings } from '../../../server/src/engine/service';
import { check, edit, markdown, PROSE } from '../../support/arbitraries';
import { open, structureOf } from '../../support/structure';
import { workOf } from '../../support/work';

const segmentsOf = (document) => document.layout().segments;
const chat = (markers = ['[MSG]', '<nl>']) =>
  grammarOf({ markers, literal: false }, 'inline', { isReply: false, blocks: [], inlines: [] });

const everything = (document) =>
  segmentsOf(document).map(({ text, masked, blocks, marker, deviations, silences }) => ({
    ...{ text, masked, blocks, marker, silenced: silences.after },
    deviations: deviations.map((deviation) => ({ ...deviation, intent: deviation.intent.name })),
  }));
const pieces = (text, grammar = chat()) =>
  segmentsOf(open(text, grammar))
    .map((segment) => segment.text + (segment.marker ? '¦' : ''))
    .join('')
    .split('¦');

describe('an edited document', () => {
  it.each([
    ['reply', {}, false],
    ['document', {}, false],
    ['reply', { tags: 'multiline' }, false],
    ['reply', {}, true],
    ['reply', { chunking: { markers: ['---'] } }, false],
  ])('is read as a fresh one is: %s, %j, markers in code %s', (kind, options, literal) => {
    const dialect = grammarFor(resolveSettings(options), kind, literal);
    const extras = [
      ...[
        '[MSG]',
        'a[MSG]b',
        '<nl>',
        '`[MSG]`',
        '` [MSG]',
        '{{',
        '}}',
        '{{ "[MSG]" | f }}',
        '• a',
        '$$',
        '<!-- [MSG]',
        'x = f(1)',
      ],
      ...['──────', '┌─┬─┐', '│a│b│', '└─┴─┘', '<p>', '</p>', '<!-- chatmd-disable -->', '<!-- chatmd-enable -->'],
    ];
    const property = fc.property(markdown(extras), fc.array(edit(extras), { maxLength: 6 }), (text, edits) => {
      const document = open(text, dialect);
      for (const apply of edits) {
        document.layout();
        document.update(apply(document.text), 0);
        expect(everything(document)).toEqual(everything(open(document.text, dialect)));
      }
    });
    check(property, 60);
  });

  it.each(['inline', 'multiline'])('is read as a fresh one is where its %s tags are far from most edits', (tags) => {
    const dialect = grammarFor(resolveSettings({ tags }), 'reply');
    const filler = `${'word '.repeat(1000)}\n\n`.repeat(6);
    const extras = ['{{', '}}', '{{ "[MSG]" }}', '```', '[MSG]'];
    const edits = fc.array(fc.tuple(fc.nat(2), edit(extras)), { maxLength: 4 });
    const property = fc.property(markdown(extras, 5), edits, (text, changes) => {
      const parts = ['Top\n\n', text, '\n\n{{ "[MSG]" }}'];
      const document = open(parts.join(filler), dialect);
      for (const [index, apply] of changes) {
        document.layout();
        parts[index] = apply(parts[index]);
        document.update(parts.join(filler), 0);
        expect(JSON.stringify(everything(document)) === JSON.stringify(everything(open(document.text, dialect)))).toBe(
          true,
        );
      }
    });
    check(property, 60);
  });

  it('carries on after it is interrupted, also with another text', () => {
    const property = fc.property(markdown([], 120), fc.array(edit(), { maxLength: 6 }), (text, edits) => {
      let interrupting = true;
      const document = new Document(COMMON_MARK, () => {
        if (interrupting) throw new Error('interrupted');
      }).update(text, 0);
      for (const apply of edits) {
        try {
          document.layout();
        } catch {
          document.update(apply(document.text), 0);
        }
      }
      interrupting = false;
      expect(structureOf(document)).toBe(structureOf(open(document.text)));
    });
    check(property, 40);
  });
});

describe('the amount reparsed', () => {
  const section = (n) => `## Part ${n}\n\n${PROSE} ${n}.\n\n- one ${n}\n- two\n\n\`\`\`js\nrun(${n});\n\`\`\`\n\n`;
  const text = Array.from({ length: 1500 }, (_, n) => section(n)).join('');

  function reparsed(document, next) {
    document.layout();
    return workOf(() => document.update(next, 0).layout()).parsed;
  }

  it('is small for a keystroke anywhere', () => {
    const document = open(text);
    check(
      fc.property(fc.nat(1499), (n) => {
        expect(reparsed(document, document.text.replace(`log ${n}.`, `log ${n}.!`))).toBeLessThan(1000);
      }),
      50,
    );
  });

  it('is small for two cursors far apart', () => {
    expect(reparsed(open(text), text.replace('log 3.', 'log 3!').replace('log 1400.', 'log 1400!'))).toBeLessThan(1500);
  });

  it('is small when a fence that swallowed the text is closed again', () => {
    const document = open(text);
    reparsed(document, text.replace('## Part 5\n', '~~~\n## Part 5\n'));
    reparsed(document, text.replace('## Part 5\n', '~~~\ncode\n## Part 5\n'));
    expect(reparsed(document, text.replace('## Part 5\n', '~~~\ncode\n~~~\n## Part 5\n'))).toBeLessThan(1500);
  });
});

describe('markers', () => {
  it.each([
    ['a `b[MSG]c` d[MSG]e', ['a `b[MSG]c` d', 'e']],
    ['a `b[MSG]c\n\nd` e', ['a `b', 'c\n\nd` e']],
    ['a \\`b[MSG]c` d', ['a \\`b', 'c` d']],
    ['- ```\n  [MSG]\n  ```\n[MSG]b', ['- ```\n  [MSG]\n  ```\n', 'b']],
    ['    [MSG]\n\na<nl>    b[MSG]c', ['    [MSG]\n\na', 'b', 'c']],
    ['{{ "[MSG]" }} `{{` [MSG] `}}`', ['{{ "[MSG]" }} `{{` ', '`}}`']],
    ['a <!-- b[MSG]c --> d[MSG]e <!-- f[MSG]g', ['a <!-- b[MSG]c --> d', 'e <!-- f', 'g']],
    ['<!-- a\n\n[MSG]\n\nb -->\n[MSG]c', ['<!-- a\n\n[MSG]\n\nb -->\n', 'c']],
    ['<div>\n[MSG]\n```\n[MSG]', ['<div>\n', '\n```\n[MSG]']],
  ])('split %j outside code, comments and tags', (text, expected) => {
    expect(pieces(text)).toEqual(expected);
  });

  it('stay in a code span that closes far ahead', () => {
    expect(pieces(`\`a[MSG]${'\nword'.repeat(2000)}\``)).toHaveLength(1);
  });

  it('made of hyphens count only alone on a line', () => {
    expect(pieces('a --- b\n----\n --- \nc', chat(['---']))).toEqual(['a --- b\n----\n ', '\nc']);
  });
});
