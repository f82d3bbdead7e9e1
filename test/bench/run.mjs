// Usage: npm run bench [-- editor|preview|library|command|hostile ...] [--log FILE.jsonl ...]   Prints Markdown tables.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCommand } from './command.mjs';
import { benchEditor } from './editor.mjs';
import { benchHostile } from './hostile.mjs';
import { benchLibrary } from './library.mjs';
import { benchPreview } from './preview.mjs';
import { textsFrom } from './replies.mjs';

const BENCHMARKS = {
  editor: benchEditor,
  preview: benchPreview,
  library: benchLibrary,
  command: benchCommand,
  hostile: benchHostile,
};
const options = { log: { type: 'string', multiple: true, default: [] } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are ${Object.keys(BENCHMARKS).join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0].model}`);
const texts = textsFrom(values.log);
for (const name of names) await BENCHMARKS[name](texts);
