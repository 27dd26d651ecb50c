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
  id: identifier.describe('What requests call the cluster. Its history is kept under this id.'),
  connector: identifier.describe(
    "The name of a built-in connector, or of a plugin's. List a pushed cluster with `inventory` and no options, to give it labels, a policy or an age limit.",
  ),
  options: z.unknown().optional().describe('The options of that connector.'),
  labels: labels.describe('What a `clusterSelector` matches.'),
  pollSeconds: withDefault(z.number().min(0.1).max(DAY_SECONDS), 10).describe(
    'How often one replica reads the backend. It is shortened to leave 10 seconds before the age limit. Above about 100,000 workloads, set it to 30 and the age limit to 120.',
  ),
  maxSnapshotAgeSeconds: optional(z.number().positive()).describe(
    'Requests get `STALE_SNAPSHOT` once the snapshot is older than this. Left out, it is 60 for a polled cluster, and a pushed one has no limit.',
  ),
  webhook: optional(clusterWebhookSchema).describe(
    "The cluster's own webhook, beside those in `webhooks`. Logs, metrics and findings call it `default`.",
  ),
  policy: policy.describe(
    "The cluster's policy. Each top-level key that is given here replaces that whole key of `defaultPolicy`.",
  ),
});

export const containmentSchema = z.strictObject({
  placeSeconds: withDefault(z.number().min(0.01).max(30), 3).describe(
    'The time for all the calls of one placement or one count of capacity. Starting the process is not counted.',
  ),
  planSeconds: withDefault(z.number().min(0.01).max(50), 20).describe(
    'The time for all the calls of one plan, or of one verification of a plan.',
  ),
  memoryMiB: withDefault(z.int().min(64).max(65_536), 512).describe(
    'The heap of each process, which holds up to four snapshots. With typed arrays, a process may reach 1.5 times this.',
  ),
});

export type Containment = z.output<typeof containmentSchema>;

const requestCount = z.int().min(1).max(1_000_000_000);

const rateLimitSchema = z.strictObject({
  requests: withDefault(requestCount, 100_000).describe('The most requests in one period.'),
  seconds: withDefault(z.int().min(1).max(3600), 10).describe('The length of the period.'),
  actors: withDefault(z.record(z.string(), requestCount), {}).describe(
    'Another number of `requests` for some actors, by the name that the audit log gives them.',
  ),
});

export type RateLimit = z.output<typeof rateLimitSchema>;

export const configSchema = z.strictObject({
  plugins: list(z.string().min(1), MAX_PLUGINS).describe(
    "The plugins to load. Each is a path that starts with `./`, `../` or `/`, or the name of a package, and is found from this file's folder.",
  ),

  defaultPolicy: policy.describe(
    'The policy of every cluster, of those that `putInventory` creates, and of commands that work on a file.',
  ),
  clusters: list(clusterConfigSchema, MAX_CLUSTERS)
    .superRefine(uniqueBy('id'))
    .describe('The clusters that Berth polls, and the settings of pushed ones.'),
  totalQuotas: optional(totalQuotasSchema).describe(
    "The quotas on each tenant's use of all clusters together.",
  ),
  webhooks: webhooksSchema.describe(
    "Receivers that hear of every cluster, pushed ones too. A receiver hears of every tenant, so do not point one at a tenant's system.",
  ),
  signIn: optional(signInSchema).describe(
    'Lets people and programs sign in at one OpenID Connect provider. API tokens work beside it.',
  ),
  rateLimit: withDefault(rateLimitSchema, rateLimitSchema.parse({})).describe(
    'How many requests each token or signed-in person may send to one replica. Past that, a request is `OVERLOADED`, and says when to retry.',
  ),
  containment: optional(containmentSchema).describe(
    "The limits on the processes in which your plugins' strategies and filters run. A plugin that passes one gives `STRATEGY_FAILED`. This guards against mistakes, and is no security sandbox.",
  ),
});

export type ClusterConfig = z.output<typeof clusterConfigSchema>;
