import { expect, test } from 'vitest';
import * as engine from '../src/index.js';
import { node, vm } from './support/builders.js';
import { keptBy, removed, scaling } from './support/scaling.js';

test('a node whose scheduled removal fails is kept for longer each time, and still takes work', async () => {
  let c = scaling({ nodes: [node('a'), node('b', { protected: true, status: 'cordoned' })] });
  const fail = async (automatic) => {
    const { ids } = await c.remove(await c.scaleIn());
    const removal = { ...c.removal(ids[0]), automatic };
    c.record(engine.endRemoval(c.context(), removal, { status: 'FAILED', reason: 'No room.' }));
  };
  await fail(false);
  for (const hours of [1, 2, 4]) {
    await fail(true);
    c = c.rebuilt();
    c.pass(hours * 3600 - 1);
    expect(keptBy(await c.scaleIn()).REMOVAL_FAILED).toEqual(['a']);
    expect(await c.verdict(vm('new'))).toBe('DECIDED');
    c.pass(1);
  }
  await fail(true);
  c.record(engine.clearCooldowns(c.context(), { nodeId: 'a' }));
  expect(removed(await c.scaleIn())).toEqual(['a']);
});
