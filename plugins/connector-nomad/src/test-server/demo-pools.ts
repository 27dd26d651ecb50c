// The demo's pools, and a stand-in for the client that starts their machines.
import { randomUUID } from 'node:crypto';
import { listen, type Listener } from '@berth/connector-kit/test-server';
import { flavorsOf, poolsSchema } from '../api/pool-options.js';
import type { Simulation } from './simulation.js';

const reserved = { cpuMhz: 400, memoryMiB: 1024 };

const flavor = (id: string, cores: number, price: number, zone: string[]) => ({
  id,
  zone,
  cpuMhz: cores * 1000 + reserved.cpuMhz,
  memoryMiB: cores * 2048 + reserved.memoryMiB,
  price,
});

/** The `pools` option for the demo cluster. */
export function demoPools() {
  const common = { drivers: ['docker'], reserved, maxNodes: 10 };
  const [both, first] = [['dc1', 'dc2'], ['dc1']];
  return [
    {
      id: 'web',
      node_class: 'web',
      ...common,
      flavors: [flavor('small', 4, 0.17, both), flavor('medium', 8, 0.34, both)],
    },
    {
      id: 'workers',
      node_class: 'worker',
      node_pool: 'workers',
      ...common,
      flavors: [
        flavor('medium', 8, 0.34, first),
        flavor('large', 16, 0.68, first),
        flavor('xlarge', 32, 1.36, first),
      ],
    },
  ];
}

type Announced = Record<'id' | 'kind' | 'poolId' | 'flavorId' | 'zone', string> & { count: number };

/** Takes Berth's webhook at `url`, and has the nodes of each order join. Only the secret path guards it. */
export async function startDemoClient(cluster: Simulation): Promise<Listener> {
  const flavors = poolsSchema.parse(demoPools()).flatMap(flavorsOf);
  const path = `/${randomUUID()}`;
  const filled = new Set<string>();

  function fill({ id, kind, poolId, flavorId, zone, count }: Announced): void {
    if (kind !== 'NODE_ORDER' || filled.has(id)) return;
    filled.add(id);
    const { keys, cpuMhz, memoryMiB } = flavors.find(
      (one) => one.poolId === poolId && one.id === flavorId && one.zone === zone,
    )!;
    for (let nth = 0; nth < count; nth++) {
      cluster.join({
        name: `${keys.node_class}-${randomUUID().slice(0, 4)}`,
        datacenter: zone,
        nodeClass: keys.node_class,
        nodePool: keys.node_pool,
        cpuMhz,
        memoryMiB,
        reservedCpuMhz: reserved.cpuMhz,
        reservedMemoryMiB: reserved.memoryMiB,
      });
    }
  }

  const listener = await listen({
    answer(request) {
      if (request.path === path) fill((JSON.parse(request.body) as { data: Announced }).data);
      return Promise.resolve({ status: request.path === path ? 200 : 404 });
    },
  });
  return { ...listener, url: listener.url + path };
}
