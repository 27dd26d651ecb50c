import { kubernetesOptions, removalOptions } from '@berth/kubernetes';
import { z } from '@berth/sdk';

const objectName = z
  .string()
  .regex(/^[a-z\d]([a-z\d.-]*[a-z\d])?$/, 'must be a Kubernetes name, such as prod-1');

const reserve = z.strictObject({
  cpuCores: z.number().min(0).default(0),
  memoryMiB: z.number().min(0).default(0),
  memoryPercent: z.number().min(0).lt(100).default(0),
});

export const optionsSchema = z.strictObject({
  kubernetes: kubernetesOptions.describe('The cluster that runs the pods.'),
  management: kubernetesOptions
    .optional()
    .describe('The cluster that holds the MachineDeployments, if it is another.'),
  clusterName: objectName.describe('The name of the Cluster object.'),
  namespace: objectName.optional().describe('Its namespace. Left out, all are searched.'),
  clusterAutoscaler: z
    .enum(['unknown', 'absent'])
    .default('unknown')
    .describe(
      "`absent` says that Cluster Autoscaler does not run, or leaves Berth's deployments alone.",
    ),
  ...removalOptions,
  reserve: reserve
    // The kubelet's default eviction threshold, and about what the kernel keeps.
    .prefault({ memoryMiB: 100, memoryPercent: 5 })
    .describe('What pods cannot use of a capacity. It applies while a flavor has no node.'),
});

export type ClusterApiOptions = z.output<typeof optionsSchema>;
export type Reserve = ClusterApiOptions['reserve'];
