import { findingOf } from '@berth/connector-kit';
import { connectKubernetes, importKubectl } from '@berth/kubernetes';
import { defineConnector } from '@berth/sdk';
import { checkManagement, isError, warningsIn } from './check.js';
import { Management } from './management.js';
import { optionsSchema } from './options.js';
import { readPools } from './read.js';
import { createScaler } from './scaler.js';
import { Shortfalls } from './shortfalls.js';

export const clusterApi = defineConnector({
  name: 'cluster-api',
  description: 'A Kubernetes cluster whose nodes come from Cluster API MachineDeployments.',
  options: optionsSchema,
  importDocument: importKubectl,
  policy: () => ({ fit: { by: 'requests' } }),

  connect(options, context) {
    const workload = connectKubernetes(options.kubernetes, context);
    const { api } = options.management ? connectKubernetes(options.management, context) : workload;
    const open = (signal: AbortSignal) => Management.open(api, options, signal);
    const shortfalls = new Shortfalls();
    const read = async (signal: AbortSignal) =>
      readPools(await workload.read(signal), await open(signal), options, shortfalls);
    return {
      read,
      async check(signal) {
        const findings = await workload.check(signal);
        // If the only cluster cannot be reached, further checks would repeat that finding.
        if (!options.management && findings.every(isError)) return findings;
        findings.push(...(await checkManagement(api, options, signal)));
        if (findings.some(isError)) return findings;
        const onRead = await read(signal).then(
          (reading) => warningsIn(reading, findings),
          (error) => [findingOf(error)],
        );
        return [...findings, ...onRead];
      },
      scaler: createScaler(open),
      async close() {
        await Promise.all([workload.close(), api.close()]);
      },
    };
  },
});
