// GitHub Actions' workflow commands, which become annotations on a pull request.
import { printable } from '../terminal';
import type { Report } from './report';

const LEVELS = { hint: 'notice', info: 'notice', warning: 'warning', error: 'error' };

const escaped = (text: string, special: RegExp) => printable(text.replace(special, encodeURIComponent));

export function createReport(): Report {
  return {
    finding(path, { rule, severity, message, line, column, endLine, endColumn }) {
      // GitHub takes columns only within one line.
      const properties = {
        file: path,
        line,
        endLine,
        ...(line === endLine && { col: column, endColumn }),
        title: rule,
      };
      const list = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
      return `::${LEVELS[severity]} ${list.join(',')}::${escaped(message, /[%\r\n]/g)}\n`;
    },
  };
}
