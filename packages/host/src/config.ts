import { totalQuotasSchema } from '@berth/engine';
import { fields, z } from '@berth/sdk';
import { signInSchema } from './sign-in-config.js';
import { clusterWebhookSchema, webhooksSchema } from './webhook-config.js';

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
  webhook: optional(clusterWebhookSchema),
  policy,
});

export const containmentSchema = z.strictObject({
  placeSeconds: withDefault(z.number().min(0.01).max(30), 3),
  planSeconds: withDefault(z.number().min(0.01).max(50), 20),
  memoryMiB: withDefault(z.int().min(64).max(65_536), 512),
});

export type Containment = z.output<typeof containmentSchema>;

const requestCount = z.int().min(1).max(1_000_000_000);

const rateLimitSchema = z.strictObject({
  requests: withDefault(requestCount, 100_000),
  seconds: withDefault(z.int().min(1).max(3600), 10),
  actors: withDefault(z.record(z.string(), requestCount), {}),
});

export type RateLimit = z.output<typeof rateLimitSchema>;

export const configSchema = z.strictObject({
  plugins: list(z.string().min(1), MAX_PLUGINS),

  defaultPolicy: policy,
  clusters: list(clusterConfigSchema, MAX_CLUSTERS).superRefine(uniqueBy('id')),
  totalQuotas: optional(totalQuotasSchema),
  webhooks: webhooksSchema,
  signIn: optional(signInSchema),
  rateLimit: withDefault(rateLimitSchema, rateLimitSchema.parse({})),
  containment: optional(containmentSchema),
});

export type ClusterConfig = z.output<typeof clusterConfigSchema>;
