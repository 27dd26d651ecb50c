import { kubernetesOptions, removalOptions } from '@berth/kubernetes';
import { z } from '@berth/sdk';

const objectName = z
  .string()
  .regex(/^[a-z\d]([a-z\d.-]*[a-z\d])?$/, 'must be a Kubernetes name, such as prod-1');

const reserve = z.strictObject({
  cpuCores: z.number().min(0).default(0).describe('The cores that are kept back.'),
  memoryMiB: z.number().min(0).default(0).describe('The memory that is kept back.'),
  memoryPercent: z
    .number()
    .min(0)
    .lt(100)
    .default(0)
    .describe('The percentage of the memory that is kept back as well.'),
});

export const optionsSchema = z.strictObject({
  kubernetes: kubernetesOptions.describe('How to reach the cluster that runs the pods.'),
  management: kubernetesOptions
    .optional()
    .describe(
      'How to reach the cluster that holds the MachineDeployments. Left out, it is the same cluster.',
    ),
  clusterName: objectName.describe('The name of the Cluster object.'),
  namespace: objectName
    .optional()
    .describe(
      'The namespace of that object, which is needed when two clusters share the name. Left out, all are searched.',
    ),
  clusterAutoscaler: z
    .enum(['unknown', 'absent'])
    .default('unknown')
    .describe(
      "`absent` says that Cluster Autoscaler does not run, or leaves Berth's deployments alone. Otherwise `berth check` warns, and Berth leaves alone a deployment that Cluster Autoscaler has scaled.",
    ),
  ...removalOptions,
  reserve: reserve
    // The kubelet's default eviction threshold, and about what the kernel keeps.
    .prefault({ memoryMiB: 100, memoryPercent: 5 })
    .describe(
      "What pods cannot use of a machine's capacity, while its flavor has no node. Left out, it is `{ memoryMiB: 100, memoryPercent: 5 }`.",
    ),
});

export type ClusterApiOptions = z.output<typeof optionsSchema>;
export type Reserve = ClusterApiOptions['reserve'];
