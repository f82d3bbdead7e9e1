export default { test: { include: ['test/alertmanager/*.check.ts'], testTimeout: 60_000, hookTimeout: 60_000 } };
