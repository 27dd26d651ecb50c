// The loads that one client can put on a server, each after the data that it needs.
import { setTimeout as sleep } from 'node:timers/promises';
import { generateInventory } from '../cluster.js';
import type { Server } from '../server.js';
import { timed } from '../timing.js';
import type { loadClient } from './load-client.js';

const GRAPHQL = '/graphql';
const EXPORT = '/audit/export?clusterId=history';
const PLACE = 'mutation ($input: PlaceInput!) { place(input: $input) { id } }';

const times = <Item>(length: number, make: (at: number) => Item) =>
  Array.from({ length }, (_, at) => make(at));
const atOnce = (count: number, send: (at: number) => Promise<string>) =>
  Promise.all(times(count, send));
const vms = (count: number, more = {}) =>
  times(count, (at) => ({ name: `vm${at}`, cpuCores: 1, memoryMiB: 256, ...more }));

function once<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => (result ??= work());
}

export interface Load {
  /** It is not timed. */
  readonly prepare: () => Promise<unknown>;
  /** Says how each request ended. */
  readonly run: () => Promise<string[]>;
}

/** They come in the order in which their data grows. */
export function loadsOn(server: Server, client: ReturnType<typeof loadClient>): Map<string, Load> {
  const ask = (query: string, variables?: object) => client.read(GRAPHQL, { query, variables });
  const store = (workloads: object[]) =>
    server.send<{ id: string }>(PLACE, {
      input: { clusterId: 'history', reserve: false, workloads },
    });

  const small = once(() => server.put('history', generateInventory({ nodes: 20, workloads: 100 })));
  const batches = once(async () => {
    await small();
    for (let count = 0; count < 40; count++) await store(vms(500));
  });
  const labels = Object.fromEntries(times(60, (at) => [`label${at}`, 'x'.repeat(250)]));
  /** Its request has 0.8 MB. */
  const storeBulky = () => store(vms(50, { labels }));
  let bulkyId = '';
  const bulky = once(async () => {
    await small();
    bulkyId = (await storeBulky()).id;
  });
  const longLog = once(async () => {
    await batches();
    for (let count = 0; count < 85; count++) await storeBulky();
  });
  const large = once(() =>
    server.put('large', generateInventory({ nodes: 1000, workloads: 10_000 })),
  );
  const putSmall = (at: number) =>
    server.send(
      'mutation ($id: ID!, $inventory: JSON!) { putInventory(clusterId: $id, inventory: $inventory, labels: { size: "small" }) { id } }',
      { id: `small${at}`, inventory: generateInventory({ nodes: 5, workloads: 20, seed: at + 1 }) },
    );
  const many = once(async () => {
    for (let from = 0; from < 500; from += 10)
      await Promise.all(times(10, (at) => putSmall(from + at)));
  });

  const aliases = (count: number) =>
    `{ decision(id: "${bulkyId}") { ${times(count, (at) => `a${at}: request`).join(' ')} } }`;
  const page = (fields: string) => () =>
    atOnce(20, () =>
      ask(`{ decisions(filter: { clusterId: "history" }) { nodes { ${fields} } } }`),
    );
  const preview = (fields: string) => () =>
    atOnce(1, () =>
      ask(
        `query ($input: PlaceInput!) { preview(input: $input) { placements { candidates(first: 1000) { ${fields} } } } }`,
        { input: { clusterId: 'large', workloads: vms(500) } },
      ),
    );

  async function planBesideEvacuation(): Promise<string[]> {
    const plan = timed(() =>
      ask(
        'mutation { rebalance(input: { clusterId: "planned", strategy: { name: "topsis" }, maxMigrations: 1000 }) { id } }',
      ),
    );
    await sleep(500);
    const evacuation = await timed(() =>
      ask('mutation { evacuate(input: { clusterId: "evacuated", nodeIds: ["node0000"] }) { id } }'),
    );
    return Object.entries({ plan: await plan, evacuation }).map(
      ([name, { result, ms }]) => `${name} ${result} in ${ms.toFixed(0)} ms`,
    );
  }
  const planned = async () => {
    await server.put('evacuated', generateInventory({ nodes: 20, workloads: 100 }));
    await server.put('planned', generateInventory({ nodes: 100, workloads: 3000 }));
  };

  const selector = { clusterSelector: { size: 'small' }, workloads: vms(1) };
  const subscription = 'subscription { actionChanged(clusterId: "history") { id } }';
  const loads: [string, Load['prepare'], Load['run']][] = [
    ['subscriptions', small, () => client.subscribe(300, subscription)],
    ['pages', batches, page('id')],
    ['whole-pages', batches, page('id ... on PlaceDecision { placements { nodeId } }')],
    ['exports', batches, () => atOnce(8, () => client.read(EXPORT))],
    ['stalled-exports', longLog, () => client.leaveUnread(20, EXPORT)],
    ['aliases', bulky, () => atOnce(1, () => ask(aliases(500)))],
    ['unread', bulky, () => client.leaveUnread(60, GRAPHQL, { query: aliases(19) })],
    ['candidates', large, preview('nodeId score')],
    ['scored-candidates', large, preview('nodeId score terms { name weight value points }')],
    ['plan', planned, planBesideEvacuation],
    ['selector', many, () => atOnce(20, () => ask(PLACE, { input: selector }))],
    ['metrics', many, () => atOnce(1, () => client.read('/metrics'))],
    ['clusters', many, () => atOnce(1, () => ask('{ clusters { id stale nodes { id } } }'))],
    ['findings', many, () => atOnce(1, () => ask('{ findings { code } }'))],
  ];
  return new Map(loads.map(([name, prepare, run]) => [name, { prepare, run }]));
}
