import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const CHATMD = resolve('dist/chatmd.js');

/** Runs the built command in the folder `at`. */
export function chatmd(at, args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CHATMD, ...args], { cwd: at(), ...options });
  return { status, stdout: stdout.toString(), stderr: stderr.toString(), bytes: stdout };
}

/** As `chatmd`, in a process that takes its output for a terminal. */
export function onTerminal(at, args, env = {}) {
  const pretend = 'data:text/javascript,process.stdout.isTTY=process.stderr.isTTY=true';
  return chatmd(at, args, { env: { TERM: 'xterm', NODE_OPTIONS: `--import=${pretend}`, ...env } });
}

/** The files and findings that `check` reports. */
export const report = (at, args, options?) =>
  JSON.parse(chatmd(at, ['check', '--format', 'json', ...args], options).stdout).files;
