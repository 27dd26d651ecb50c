// Each file starts with the command to run on it, and its right answer.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { Workspace } from './berth.js';

const workspace = new Workspace();
afterAll(() => workspace.remove());

function answerTo(name) {
  const text = readFileSync(new URL(`situations/${name}.yaml`, import.meta.url), 'utf8');
  workspace.write(`${name}.yaml`, text);
  return workspace.json(`${/^# berth (.*)/.exec(text)[1]} --inventory ${name}.yaml`);
}

test.each([
  ['place-fills-small-node', { placements: [{ nodeId: 'large' }] }],
  ['place-promises-memory-twice', { placements: [{ nodeId: 'b' }] }],
  ['rebalance-fills-small-node', { outcome: 'NOTHING_TO_DO' }],
  ['rebalance-promises-memory-twice', { outcome: 'NOTHING_TO_DO' }],
  ['scale-in-empties-zone', { removals: [{ nodeId: 'a1' }, { nodeId: 'b1' }] }],
  [
    'scale-in-locked',
    { outcome: 'NO_FIT', rejections: [{ code: 'LOCKED' }, { code: 'LOCAL_DISKS' }] },
  ],
])('%s gives %j with no configuration', async (name, answer) => {
  expect(await answerTo(name)).toMatchObject(answer);
});
