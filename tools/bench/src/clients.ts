// A platform's traffic: many connections, each sending its next request when the last is answered.
import { randomUUID } from 'node:crypto';
import type { PlaceDecision } from '@berth/client';
import { Client } from 'undici';
import { headersFor, resultOf } from './api.js';
import { defer } from './clean-up.js';
import type { Server } from './server.js';
import { timed } from './timing.js';

export const CLIENTS = 32;

const PLACE = `mutation ($input: PlaceInput!) { place(input: $input) {
  id outcome placements { nodeId disks { storageId } reservation { id expiresAt } } } }`;
const RELEASE = 'mutation ($id: ID!) { releaseReservation(id: $id) { status } }';

/** A small VM with a disk, a tenant and an idempotency key. Its room is held. */
function placing(clusterId: string, more = {}) {
  const key = randomUUID();
  const workloads = [{ name: `vm-${key}`, cpuCores: 2, memoryMiB: 2048, disks: [{ sizeGiB: 20 }] }];
  const input = { clusterId, workloads, tenant: 'shop', idempotencyKey: key, ...more };
  return { query: PLACE, variables: { input } };
}

function reservationIdOf({ outcome, placements }: PlaceDecision): string {
  if (outcome !== 'DECIDED') throw new Error(`A placement ended ${outcome}`);
  return placements[0]!.reservation!.id;
}

/** The clients use a stored token. */
export async function connectClients({ url, createToken, cpuMs }: Server) {
  const headers = headersFor(await createToken('platform', 'PLACER'));
  const { origin, pathname: path } = new URL(url);
  const clients = Array.from({ length: CLIENTS }, () => new Client(origin));
  defer(() => Promise.all(clients.map((client) => client.close())));

  /** Sends `count` requests. `waits` are how long each took, and `cpuMs` is the server's. */
  const burst = async <Value>(count: number, requestOf: (position: number) => object) => {
    const results: Value[] = [];
    const waits: number[] = [];
    let next = 0;
    const work = async (client: Client) => {
      while (next < count) {
        const body = JSON.stringify(requestOf(next++));
        const sent = performance.now();
        const response = await client.request({ path, method: 'POST', headers, body });
        results.push(resultOf(await response.body.json()));
        waits.push(performance.now() - sent);
      }
    };
    const cpuBefore = await cpuMs();
    const { ms } = await timed(() => Promise.all(clients.map(work)));
    return { results, waits, ms, cpuMs: (await cpuMs()) - cpuBefore };
  };

  const hold = async (count: number, clusterId: string, more?: object) => {
    const run = await burst<PlaceDecision>(count, () => placing(clusterId, more));
    return { ...run, ids: run.results.map(reservationIdOf) };
  };

  /** Only the placements are timed. */
  const holdAndRelease = async (count: number, clusterId: string) => {
    const { ids, ...run } = await hold(count, clusterId);
    await burst(count, (position) => ({ query: RELEASE, variables: { id: ids[position] } }));
    return run;
  };
  return { hold, holdAndRelease };
}
