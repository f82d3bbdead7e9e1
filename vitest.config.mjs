import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const codeCache = fileURLToPath(new URL('test/support/code-cache.cjs', import.meta.url));

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,mjs}'],
    exclude: ['test/editor/**', '**/node_modules/**'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the engine takes longer than most files' tests do, so a worker loads it once.
    isolate: false,
    restoreMocks: true,
    // For the processes that tests start. Extra certificates slow each start, and no test leaves this machine.
    env: { NODE_OPTIONS: `--require ${JSON.stringify(codeCache)}`, NODE_EXTRA_CA_CERTS: '' },
  },
});
