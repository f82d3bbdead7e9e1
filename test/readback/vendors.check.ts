import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { deliver } from '../../server/src/engine';
import { check } from '../support/arbitraries';
import { reply } from '../support/replies';

const require = createRequire(import.meta.url);
// The package's main entry does not load outside a bundler.
const { AdaptiveCard, SerializationContext } = require('adaptivecards/dist/adaptivecards.js');

it("compiles the payloads' types against the vendors' own", () => {
  const project = fileURLToPath(new URL('tsconfig.json', import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', project]);
  expect({ status, errors: String(stdout) }).toEqual({ status: 0, errors: '' });
});

function readCard(content) {
  const [card, context] = [new AdaptiveCard(), new SerializationContext()];
  card.parse(content, context);
  const faults = context.eventCount + card.validateProperties().validationEvents.length;
  return { faults, body: card.toJSON().body };
}

it('sends Teams cards that `adaptivecards` accepts whole', () => {
  const property = fc.property(reply, (source) => {
    for (const { text, payload } of deliver(source, { target: 'teams', mentions: { users: ['a@b.example'] } }).messages)
      expect(readCard(payload.attachments[0].content)).toEqual({
        faults: 0,
        body: [{ type: 'TextBlock', text, wrap: true }],
      });
  });
  check(property, 50);
});

it('sees `adaptivecards` refuse a card', () => {
  expect(readCard({ type: 'AdaptiveCard', version: '1.4', body: [{ type: 'Text' }] }).faults).toBe(1);
});
