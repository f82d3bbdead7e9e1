// Some clients would take even loopback through a proxy that the environment names.
const env = { NO_PROXY: '*', no_proxy: '*' };

export default { test: { include: ['test/clients/*.check.ts'], testTimeout: 120_000, env } };
