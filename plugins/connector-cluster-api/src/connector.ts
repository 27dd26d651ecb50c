import { findingOf } from '@berth/connector-kit';
import { checkDraining, connectKubernetes, createDrainer, importKubectl } from '@berth/kubernetes';
import { defineConnector } from '@berth/sdk';
import { checkManagement, isError, warningsIn } from './check.js';
import { Management } from './management.js';
import { optionsSchema } from './options.js';
import { readPools } from './read.js';
import { createScaler } from './scaler.js';
import { Shortfalls } from './shortfalls.js';
import { createTerminator, withUnmarking } from './terminator.js';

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
    const drainer = createDrainer(workload.api, options);
    return {
      read,
      async check(signal) {
        const findings = await workload.check(signal);
        // If the only cluster cannot be reached, further checks would repeat that finding.
        if (!options.management && findings.every(isError)) return findings;
        if (!findings.every(isError))
          findings.push(await checkDraining(workload.api, options, signal));
        findings.push(...(await checkManagement(api, options, signal)));
        if (findings.some(isError)) return findings;
        const onRead = await read(signal).then(
          (reading) => warningsIn(reading, findings),
          (error) => [findingOf(error)],
        );
        return [...findings, ...onRead];
      },
      scaler: createScaler(open),
      ...(drainer && options.nodeRemoval === 'delete'
        ? { drainer: withUnmarking(drainer, open), terminator: createTerminator(workload, open) }
        : { drainer }),
      async close() {
        await Promise.all([workload.close(), api.close()]);
      },
    };
  },
});
