// A platform's traffic: many connections, each sending its next request when the last is answered.
import { randomUUID } from 'node:crypto';
import { Client } from 'undici';
import { headersFor, resultOf } from './server.mjs';
import { timed } from './timing.mjs';

export const CLIENTS = 32;

const CREATE_TOKEN = `mutation { createToken(input: { name: "platform", role: PLACER }) { secret } }`;
const PLACE = `mutation ($input: PlaceInput!) { place(input: $input) {
  id outcome placements { nodeId disks { storageId } reservation { id expiresAt } } } }`;
const RELEASE = 'mutation ($id: ID!) { releaseReservation(id: $id) { status } }';

export const trivialQuery = () => ({ query: '{ viewer { name } }' });

export const releasing = (id) => ({ query: RELEASE, variables: { id } });

/** A small VM with a disk, a tenant and an idempotency key. Its room is held. */
export function placing(clusterId, more = {}) {
  const key = randomUUID();
  const workloads = [{ name: `vm-${key}`, cpuCores: 2, memoryMiB: 2048, disks: [{ sizeGiB: 20 }] }];
  const input = { clusterId, workloads, tenant: 'shop', idempotencyKey: key, ...more };
  return { query: PLACE, variables: { input } };
}

export function reservationIdOf({ outcome, placements }) {
  if (outcome !== 'DECIDED') throw new Error(`A placement ended ${outcome}`);
  return placements[0].reservation.id;
}

/** Gives `use` a way to send `count` requests over all the connections, with a stored token. */
export async function withClients({ url, send, cpuMs }, use) {
  const headers = headersFor((await send(CREATE_TOKEN)).secret);
  const { origin, pathname: path } = new URL(url);
  const clients = Array.from({ length: CLIENTS }, () => new Client(origin));

  const burst = async (count, requestOf) => {
    const [results, waits] = [[], []];
    let next = 0;
    const work = async (client) => {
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
  try {
    return await use(burst);
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
}
