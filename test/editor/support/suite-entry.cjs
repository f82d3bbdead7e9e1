// Runs inside the extension host.
const { writeFileSync } = require('node:fs');
const { Mocha } = require('mocha');

exports.run = async () => {
  const { files, grep, resultFile } = JSON.parse(process.env.CHATMD_SUITE);
  const mocha = new Mocha({ timeout: 60_000, slow: 10_000, grep });
  for (const file of files) mocha.addFile(file);
  const stats = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
  });
  writeFileSync(resultFile, JSON.stringify(stats));
  if (stats.failures > 0) throw new Error(`${stats.failures} of the suite's tests failed.`);
};
