import { connectKubernetes } from '@berth/kubernetes';
import { defineConnector } from '@berth/sdk';
import { CloudClient } from './api/client.js';
import { optionsSchema } from './api/options.js';
import { checkCloud } from './check.js';
import { Ownership } from './pools/ownership.js';
import { membershipIn } from './read/membership.js';
import { PoolReader } from './read/pool-reader.js';
import { CceScaler } from './scale/scaler.js';

/** A Huawei Cloud CCE cluster: pools from CCE, flavors from ECS, nodes and pods from Kubernetes. */
export const cce = defineConnector({
  name: 'cce',
  description: 'A Huawei Cloud CCE cluster, whose node pools Berth can grow.',
  options: optionsSchema,
  policy: () => ({ fit: { by: 'requests' } }),

  connect(options, context) {
    const client = new CloudClient(options);
    const ownership = new Ownership(client, options);
    const reader = new PoolReader(client, ownership, options);
    const kubernetes = connectKubernetes(options.kubernetes, context);
    return {
      async read(signal) {
        const { pools, warnings } = await reader.read(signal);
        const state = await kubernetes.read(signal);
        const reading = state.inventory({ pools, memberOf: membershipIn(pools) });
        return { ...reading, warnings: [...warnings, ...(reading.warnings ?? [])] };
      },
      async check(signal) {
        const checks = [checkCloud(client, reader, signal), kubernetes.check(signal)];
        return (await Promise.all(checks)).flat();
      },
      scaler: new CceScaler(client, ownership),
      async close() {
        await Promise.all([client.close(), kubernetes.close()]);
      },
    };
  },
});
