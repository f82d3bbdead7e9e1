import { figure, isProblem, RULES, widthOf, type Line, type Range, type RuleId } from '../../engine/service';
import type { Excerpt } from '../excerpt';
import { colors, printable, withoutCommands } from '../terminal';
import type { PlacedFinding, Report, ReportOptions } from './report';

const PAINTS = { hint: colors.dim, info: colors.cyan, warning: colors.yellow, error: colors.red };
const DEFAULT_WIDTH = 120;
const MIN_WIDTH = 40;

/** Notes on what delivery does by itself. A real log has thousands, and none asks anything of the reader. */
const HANDLED = new Set<string>([
  'unsupported-syntax',
  'collapsed-line-break',
  'terminal-artifact',
  'leaked-reasoning',
  'accidental-emphasis',
  'runaway-link',
  'message-too-long',
  'merged-message',
  'broken-list',
] satisfies RuleId[]);

export function createReport({ verbose }: ReportOptions): Report {
  const handled = new Map<string, number>();
  return {
    finding(path, finding, excerpt, isRow) {
      const { rule, severity, message, line, column, record } = finding;
      if (!verbose && HANDLED.has(rule) && !isProblem(finding)) {
        handled.set(rule, (handled.get(rule) ?? 0) + 1);
        return '';
      }
      const where = colors.bold(`${printable(path)}:${line}:${column}`) + (isRow ? ` (row ${String(record)})` : '');
      const heading = `${where} ${PAINTS[severity](severity)} ${colors.dim(rule)} ${printable(message)}`;
      return withoutCommands(`${heading}\n${codeFrame(finding, excerpt)}\n`);
    },
    end: () => (handled.size > 0 ? countsByRule(handled) : ''),
  };
}

function countsByRule(counts: Map<string, number>): string {
  const rows = [...counts].sort(([, a], [, b]) => b - a);
  const digits = figure(Math.max(...counts.values())).length;
  const width = Math.max(...rows.map(([rule]) => rule.length));
  const lines = rows.map(([rule, count]) => {
    const summary = RULES.find(({ id }) => id === rule)?.summary ?? '';
    return `  ${figure(count).padStart(digits)} ${colors.cyan(rule.padEnd(width))}  ${colors.dim(summary)}\n`;
  });
  return `Converted automatically when a reply is sent (--verbose lists each):\n${lines.join('')}\n`;
}

/** The first and the last line of a finding, each with its part underlined. */
function codeFrame(finding: PlacedFinding, excerpt: Excerpt): string {
  const { line: first, endLine, endColumn, severity } = finding;
  const last = endColumn === 1 ? Math.max(first, endLine - 1) : endLine;
  const digits = String(last).length;
  const gutter = (label: string) => colors.dim(`  ${label.padStart(digits)} │`);
  const width = Math.max(MIN_WIDTH, (process.stdout.columns || DEFAULT_WIDTH) - digits - 6);

  const frames = [...new Set([first, last])].map((number) => {
    const [before, marked, after] = windowOn(excerpt.lineNumbered(number), finding, width);
    const underline = ' '.repeat(widthOf(before)) + PAINTS[severity]('^'.repeat(Math.max(1, widthOf(marked))));
    return `${gutter(String(number))} ${before}${marked}${after}\n${gutter('')} ${underline}\n`;
  });
  return frames.join(last > first + 1 ? `${colors.dim(`  ${' '.repeat(digits)} ┊`)}\n` : '');
}

/** The text before, in and after a range, cut to fit `width` columns. A record of a log may be megabytes long. */
function windowOn(line: Line | undefined, range: Range, width: number): [string, string, string] {
  if (!line) return ['', '', ''];
  const start = Math.max(0, range.start - line.start);
  const end = Math.max(start, range.end - line.start);
  const shown = (from: number, to: number) =>
    printable(line.text.slice(from, to).toWellFormed()).replaceAll('\t', '    ');
  const lead = shown(Math.max(0, start - width - 1), start);
  const inside = shown(start, Math.min(end, start + width + 1));
  const before = fitted(lead, Math.max(width >> 2, width - widthOf(inside) - 1), 'end');
  const marked = fitted(inside, width - widthOf(before), 'start');
  return [
    before,
    marked,
    marked === inside ? fitted(shown(end, end + width + 1), width - widthOf(before + marked), 'start') : '',
  ];
}

function fitted(text: string, width: number, keep: 'start' | 'end'): string {
  if (widthOf(text) <= width) return text;
  const characters = keep === 'start' ? Array.from(text) : Array.from(text).reverse();
  let used = 1;
  const kept = characters.filter((character) => (used += widthOf(character)) <= width);
  return keep === 'start' ? `${kept.join('')}…` : `…${kept.reverse().join('')}`;
}
