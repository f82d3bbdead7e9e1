// All that the command prints goes through here: results to standard output, everything else to standard error.
import { once } from 'node:events';
import picocolors from 'picocolors';
import { figure } from '../engine/service';

export const EXIT_FINDINGS = 1;
export const EXIT_FAILURE = 2;

const wantsColor = !process.env.NO_COLOR && process.env.TERM !== 'dumb';
export const colors = picocolors.createColors(process.stdout.isTTY ? wantsColor : false);

/** Control characters, and those that reorder or break a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
const codeOf = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line of untrusted text, unable to command the terminal. C0 controls become their pictures, such as ␛. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    if (character === '\t') return character;
    return character < ' ' ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : codeOf(character);
  });
}

export const printableLines = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map(printable)
    .join('\n');

/** GitHub Actions obeys a line of a job's output that starts with "::name", or holds "##[name]" anywhere. */
export const withoutCommands = (report: string): string =>
  report.replace(/^([^\S\n]*)(?=::\S)/gm, '$1\\').replaceAll('##[', '##\\[');

/** `JSON.stringify` leaves DEL, C1 and bidirectional controls raw, and GitHub's "##[". */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value)
    .replace(UNSAFE, codeOf)
    .replaceAll('##[', `##${codeOf('[')}`);

/** Waits for a slow reader, so that output never piles up in memory. */
export async function print(output: string | Buffer): Promise<void> {
  if (output.length === 0) return;
  if (process.stdout.isTTY) showStatus('');
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

export function note(message: string): void {
  showStatus('');
  process.stderr.write(`${withoutCommands(printableLines(message))}\n`);
}

export interface Failure {
  /** Whole, with the file's name. */
  message: string;
  /** The file that was not read, as it is shown. */
  name?: string;
}

const MAX_KEPT_FAILURES = 1000;

/** For a report that must tell of them too. */
export const failures: Failure[] = [];

/** Says what went wrong and lets the command go on with the rest. */
export function fail(message: string, name?: string): void {
  if (failures.length < MAX_KEPT_FAILURES) failures.push({ message, name });
  note(`chatmd: ${message}`);
  exitWith(EXIT_FAILURE);
}

/** The gravest code wins. */
export function exitWith(code: number): void {
  process.exitCode = Math.max(code, Number(process.exitCode ?? 0));
}

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

let status = '';

/** A line on a terminal that the next one replaces. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || text === status) return;
  status = text;
  process.stderr.write(`\r\x1b[K${text}`);
}
