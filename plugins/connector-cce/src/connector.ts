import {
  checkDraining,
  connectKubernetes,
  createDrainer,
  type KubernetesNode,
} from '@berth/kubernetes';
import { defineConnector, messageOf, type Finding } from '@berth/sdk';
import { CloudClient } from './api/client.js';
import { optionsSchema } from './api/options.js';
import { checkCloud, checkDeleting } from './check.js';
import { Ownership } from './pools/ownership.js';
import { membershipIn } from './read/membership.js';
import { PoolReader } from './read/pool-reader.js';
import { Fleet } from './remove/fleet.js';
import { CceTerminator } from './remove/terminator.js';
import { CceScaler } from './scale/scaler.js';

/** A Huawei Cloud CCE cluster: pools from CCE, flavors from ECS, nodes and pods from Kubernetes. */
export const cce = defineConnector({
  name: 'cce',
  description: 'A Huawei Cloud CCE cluster, whose node pools Berth can grow and shrink.',
  options: optionsSchema,
  policy: () => ({ fit: { by: 'requests' } }),

  connect(options, context) {
    const client = new CloudClient(options);
    const ownership = new Ownership(client, options);
    const reader = new PoolReader(client, ownership, options);
    const kubernetes = connectKubernetes(options.kubernetes, context);
    const deletes = options.nodeRemoval === 'delete';
    // A scale-out needs no list of CCE's nodes, so a failure to get it only keeps every node.
    const keeper = (signal: AbortSignal) =>
      Fleet.read(client, ownership, signal).then(
        (fleet) => (node: KubernetesNode) => fleet.keeps(node),
        (error: unknown) => {
          signal.throwIfAborted();
          return () => `Berth cannot tell whether CCE would delete it: ${messageOf(error)}`;
        },
      );
    return {
      async read(signal) {
        const { pools, warnings } = await reader.read(signal);
        const state = await kubernetes.read(signal);
        const reading = state.inventory({
          pools,
          memberOf: membershipIn(pools),
          drains: options.nodeRemoval !== 'client',
          keeps: deletes ? await keeper(signal) : undefined,
        });
        return { ...reading, warnings: [...warnings, ...(reading.warnings ?? [])] };
      },
      async check(signal) {
        const [ofCloud, ofCluster] = await Promise.all([
          checkCloud(client, reader, signal),
          kubernetes.check(signal),
        ]);
        const isReachable = (findings: readonly Finding[]) => findings[0]?.level === 'ok';
        return [
          ...ofCloud,
          ...ofCluster,
          ...(isReachable(ofCluster) ? [await checkDraining(kubernetes.api, options, signal)] : []),
          ...(isReachable(ofCloud) && deletes ? [await checkDeleting(client, signal)] : []),
        ];
      },
      scaler: new CceScaler(client, ownership),
      drainer: createDrainer(kubernetes.api, options),
      terminator: deletes ? new CceTerminator(client, ownership, kubernetes, options) : undefined,
      async close() {
        await Promise.all([client.close(), kubernetes.close()]);
      },
    };
  },
});
