// The tests start the command and the server hundreds of times, and half of each start is compiling the bundle.
// Preloaded into those processes, this compiles each build once. Node 22 has it built in, as NODE_COMPILE_CACHE.
const { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

// A test may count the modules that a program loads.
delete require.cache[__filename];

const root = join(__dirname, '../..');
const compile = Module.prototype._compile;

Module.prototype._compile = function (source, filename, ...rest) {
  if (dirname(filename) !== join(root, 'dist')) return compile.call(this, source, filename, ...rest);
  const wrapped = Module.wrap(source.replace(/^#!/, '//'));
  const cache = join(root, '.cache/code', `${basename(filename)}.${process.version}`);
  if (!existsSync(cache) || statSync(cache).mtimeMs < statSync(filename).mtimeMs) writeCache(wrapped, cache);
  const run = new Script(wrapped, { filename, cachedData: readFileSync(cache) }).runInThisContext();
  return run(this.exports, Module.createRequire(filename), this, filename, dirname(filename));
};

/** V8 would otherwise leave out every function that has not run yet. */
function writeCache(source, cache) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  mkdirSync(dirname(cache), { recursive: true });
  writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
  renameSync(`${cache}.${process.pid}`, cache);
}
