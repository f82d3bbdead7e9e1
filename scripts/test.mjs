// Runs the tests and the static checks side by side. The tests report as they go, and the checks at the end.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

async function run(command, isLive) {
  const child = spawn(command, { shell: true, stdio: isLive ? 'inherit' : ['ignore', 'pipe', 'pipe'] });
  const output = [];
  for (const stream of isLive ? [] : [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [code] = await once(child, 'close');
  return { command, passed: code === 0, output: Buffer.concat(output) };
}

async function inTurn(commands) {
  const results = [];
  for (const command of commands) results.push(await run(command, false));
  return results;
}

const [tests, checks] = await Promise.all([
  run('npm run --silent build && vitest run', true),
  inTurn(['npm run --silent lint', 'npm run --silent types']),
]);
for (const { command, passed, output } of [...checks, tests]) {
  process.stdout.write(output);
  console.log(`${passed ? 'Passed' : 'FAILED'}: ${command}`);
  if (!passed) process.exitCode = 1;
}
