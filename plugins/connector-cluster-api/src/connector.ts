import { connectKubernetes } from '@berth/kubernetes';
import { defineConnector } from '@berth/sdk';
import { checkManagement } from './check.js';
import { Management } from './management.js';
import { optionsSchema } from './options.js';
import { readPools } from './read.js';
import { createScaler } from './scaler.js';
import { Shortfalls } from './shortfalls.js';

export const clusterApi = defineConnector({
  name: 'cluster-api',
  description: 'A Kubernetes cluster whose nodes come from Cluster API MachineDeployments.',
  options: optionsSchema,

  connect(options, context) {
    const workload = connectKubernetes(options.kubernetes, context);
    const { api } = options.management ? connectKubernetes(options.management, context) : workload;
    const open = (signal: AbortSignal) => Management.open(api, options, signal);
    const shortfalls = new Shortfalls();
    return {
      read: async (signal) =>
        readPools(await workload.read(signal), await open(signal), options, shortfalls),
      check: async (signal) => [
        ...(await workload.check(signal)),
        ...(await checkManagement(api, options, signal)),
      ],
      scaler: createScaler(open),
      async close() {
        await Promise.all([workload.close(), api.close()]);
      },
    };
  },
});
