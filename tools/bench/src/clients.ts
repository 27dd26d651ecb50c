// A platform's traffic: many connections, each sending its next request when the last is answered.
import { randomUUID } from 'node:crypto';
import type { PlaceDecision } from '@berth/client';
import { Client } from 'undici';
import { headersFor, resultOf, type Server } from './server.js';
import { timed } from './timing.js';

export const CLIENTS = 32;

const CREATE_TOKEN = `mutation { createToken(input: { name: "platform", role: PLACER }) { secret } }`;
const PLACE = `mutation ($input: PlaceInput!) { place(input: $input) {
  id outcome placements { nodeId disks { storageId } reservation { id expiresAt } } } }`;
const RELEASE = 'mutation ($id: ID!) { releaseReservation(id: $id) { status } }';

export const trivialQuery = () => ({ query: '{ viewer { name } }' });

export const releasing = (id: string) => ({ query: RELEASE, variables: { id } });

/** A small VM with a disk, a tenant and an idempotency key. Its room is held. */
export function placing(clusterId: string, more = {}) {
  const key = randomUUID();
  const workloads = [{ name: `vm-${key}`, cpuCores: 2, memoryMiB: 2048, disks: [{ sizeGiB: 20 }] }];
  const input = { clusterId, workloads, tenant: 'shop', idempotencyKey: key, ...more };
  return { query: PLACE, variables: { input } };
}

export function reservationIdOf({ outcome, placements }: PlaceDecision): string {
  if (outcome !== 'DECIDED') throw new Error(`A placement ended ${outcome}`);
  return placements[0]!.reservation!.id;
}

export interface BurstRun<Value = unknown> {
  readonly results: Value[];
  /** How long each request took. */
  readonly waits: number[];
  readonly ms: number;
  /** The server's. */
  readonly cpuMs: number;
}

/** Sends `count` requests over all the connections, with a stored token. */
export type Burst = <Value>(
  count: number,
  requestOf: (position: number) => object,
) => Promise<BurstRun<Value>>;

export async function withClients<Result>(
  { url, send, cpuMs }: Server,
  use: (burst: Burst) => Promise<Result>,
): Promise<Result> {
  const headers = headersFor((await send<{ secret: string }>(CREATE_TOKEN)).secret);
  const { origin, pathname: path } = new URL(url);
  const clients = Array.from({ length: CLIENTS }, () => new Client(origin));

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
  try {
    return await use(burst);
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
}
