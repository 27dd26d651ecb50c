import { fields, z } from '@berth/sdk';

const { identifier, labels, list, optional, uniqueBy, withDefault } = fields;

const MAX_CLUSTERS = 1000;
const MAX_PLUGINS = 100;
const DAY_SECONDS = 86_400;

/** Checked once it is merged with `defaultPolicy`. */
const policy = withDefault(z.record(z.string(), z.unknown()), {});

export const clusterConfigSchema = z.strictObject({
  id: identifier,
  connector: identifier,
  options: z.unknown().optional(),
  labels,
  pollSeconds: withDefault(z.number().min(0.1).max(DAY_SECONDS), 10),
  maxSnapshotAgeSeconds: optional(z.number().positive()),
  policy,
});

export const configSchema = z.strictObject({
  plugins: list(z.string().min(1), MAX_PLUGINS),
  defaultPolicy: policy,
  clusters: list(clusterConfigSchema, MAX_CLUSTERS).superRefine(uniqueBy('id')),
});

export type ClusterConfig = z.output<typeof clusterConfigSchema>;
