// The entry point of a process that places one VM after another, and times each.
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import { headersFor, resultOf } from '../api.js';
import { timed } from '../timing.js';

const PAUSE_MS = 5;
const PLACE = `mutation ($name: String!) { place(input: { clusterId: "bystander",
  workloads: [{ name: $name, cpuCores: 0, memoryMiB: 1 }] }) { outcome placements { nodeId reservation { id } } } }`;

const [url, token] = process.argv.slice(2) as [string, string];
const { origin, pathname: path } = new URL(url);
const client = new Client(origin);

let waits: number[] = [];
// Each message is answered with the times since the last, once the placement under way has ended.
let isAsked = false;
process.on('message', () => (isAsked = true));
process.on('disconnect', () => process.exit());

for (let count = 0; ; count++) {
  const body = JSON.stringify({ query: PLACE, variables: { name: `vm${count}` } });
  const { result, ms } = await timed(async () => {
    const response = await client.request({
      path,
      method: 'POST',
      headers: headersFor(token),
      body,
    });
    return resultOf<{ outcome: string }>(await response.body.json());
  });
  if (result.outcome !== 'DECIDED') throw new Error(`A placement ended ${result.outcome}`);
  waits.push(ms);
  if (isAsked) {
    process.send!(waits);
    [waits, isAsked] = [[], false];
  }
  await sleep(PAUSE_MS);
}
