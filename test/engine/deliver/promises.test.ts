import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check as checkText, deliver, fix } from '../../../server/src/engine';
import { Analysis } from '../../../server/src/engine/analysis';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { resolveSettings } from '../../../server/src/engine/options/settings';
import { check, edit, markdown } from '../../support/arbitraries';
import { undocumented } from '../../support/oracles';
import { textsOf } from '../../support/replies';

const CONSTRUCTS = [
  ...[
    '• dot',
    '  ◦ ring',
    '├── twig',
    '│   └── leaf',
    '┌──┬──┐',
    '│ p │ q │',
    '├──┼──┤',
    '└──┴──┘',
    '──────────',
    '----------',
  ],
  ...[
    'x = f(y);',
    'npm install',
    '# note',
    '}',
    '~~old~~(a)',
    '`*a* <b>`',
    '`` ` ``',
    '`# h`',
    '`a\\`**b**',
    '`<nl>`',
    'one<br>two',
  ],
  ...[
    'a <i>b</i> <!-- c -->',
    '<font color=red>warm words</font>',
    '<https://a.example>',
    'https://a.example/x<b>',
    'end\\',
  ],
  ...[
    '[a link](https://a.example/b) after',
    '*some long emphasis over words*',
    '| `a\\|b` | **c** |',
    '| | d |',
    '👩‍👩‍👧 é',
    '&amp; \\*',
  ],
];
const MARKERS = [
  '[MSG]',
  'a[MSG]b',
  '<nl>',
  '**a[MSG]b**',
  '[msg]',
  '{{ a | b }}',
  '{% if c %}',
  '⏺ Answer',
  '  ⎿ done',
  'a\\n\\nb',
  '**注：**好',
];
const reply = markdown(CONSTRUCTS, 14);
const withMarkers = markdown([...CONSTRUCTS, ...MARKERS], 14);
const sizes = fc.option(fc.integer({ min: 24, max: 200 }), { nil: undefined });

describe('any reply sent to DingTalk', () => {
  it('has only documented syntax, and a second pass changes nothing', () => {
    const property = fc.property(reply, sizes, (text, maxSize) => {
      const options = { chunking: { maxSize } };
      for (const sent of textsOf(text, options)) {
        expect(undocumented(sent), sent).toEqual([]);
        // A label that was cut down to "a.ex" names another site.
        if (/(?:\/\/a\.?|a\.ex)\w*\]\(/.test(sent)) continue;
        expect(textsOf(sent, options)).toEqual([sent]);
      }
    });
    check(property, 250);
  });

  it('is sent as its fixed form is', () => {
    check(
      fc.property(withMarkers, (text) => void expect(textsOf(fix(text))).toEqual(textsOf(text))),
      100,
    );
  });
});

describe('any reply sent to a card', () => {
  it('is not changed by a second pass', () => {
    const options = { target: 'dingtalk-card' };
    const property = fc.property(reply, (text) => {
      for (const sent of textsOf(text, options)) expect(textsOf(sent, options)).toEqual([sent]);
    });
    check(property, 100);
  });
});

describe('any cut', () => {
  const SIZE = {
    utf16: (text) => text.length,
    codepoints: (text) => [...text].length,
    utf8: (text) => Buffer.byteLength(text),
  };
  const options = fc.record({
    target: fc.constantFrom('dingtalk', 'dingtalk-card', 'markdown'),
    chunking: fc.record({
      maxSize: fc.integer({ min: 8, max: 120 }),
      unit: fc.constantFrom('utf16', 'codepoints', 'utf8'),
      mode: fc.constantFrom('markdown', 'literal'),
    }),
  });

  it('leaves messages that fit, in source order, none blank and none with a broken character', () => {
    const property = fc.property(withMarkers, options, (source, options) => {
      let reached = 0;
      for (const { text, start, end } of deliver(source, options).messages) {
        expect(SIZE[options.chunking.unit](text)).toBeLessThanOrEqual(options.chunking.maxSize);
        expect(text.trim()).not.toBe('');
        expect(text).not.toContain('\uFFFD');
        expect([reached, start, end, source.length]).toEqual(
          [reached, start, end, source.length].sort((a, b) => a - b),
        );
        reached = end;
      }
    });
    check(property, 250);
  });
});

describe('any fix', () => {
  it('changes nothing the second time, and leaves no finding that has a safe fix', () => {
    const property = fc.property(withMarkers, (text) => {
      const fixed = fix(text);
      expect(fix(fixed)).toBe(fixed);
      expect(checkText(fixed).filter(({ fixes }) => fixes.some(({ safe }) => safe))).toEqual([]);
    });
    check(property, 150);
  });
});

describe('an edited analysis', () => {
  const workedOut = ({ messages, splits, changes }) => ({
    messages: messages.map((message) => ({ ...message, passages: message.passages() })),
    splits,
    changes: changes(),
  });
  const results = (analysis) => ({
    findings: analysis.findings(),
    plan: workedOut(analysis.plan()),
    fixed: applyEdits(analysis.text, analysis.repairs()),
    sanitized: applyEdits(analysis.text, analysis.sanitized()),
  });

  it.each([
    { kind: 'reply', chunking: { maxSize: 150 } },
    { kind: 'reply', chunking: { mode: 'literal', minChunkSize: 40 } },
    { frontMatter: true },
  ])('gives what a fresh one does: %j', (options) => {
    const settings = resolveSettings(options);
    const property = fc.property(withMarkers, fc.array(edit(MARKERS), { maxLength: 4 }), (text, edits) => {
      const analysis = new Analysis(settings).update(text);
      for (const apply of edits) {
        results(analysis);
        analysis.update(apply(analysis.text));
        expect(results(analysis)).toEqual(results(new Analysis(settings).update(analysis.text)));
      }
    });
    check(property, 30);
  });
});
