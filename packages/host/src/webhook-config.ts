import { fields, secret, z } from '@berth/sdk';

const { identifier, keyword, list, optional, uniqueBy, withDefault } = fields;

const MAX_WEBHOOKS = 20;
const MAX_CLUSTER_IDS = 1000;

/** The name of a cluster's own `webhook`, in logs, metrics and findings. */
export const DEFAULT_WEBHOOK = 'default';

const eventSchema = keyword(
  'finding.opened',
  'finding.closed',
  'action.failed',
  'action.awaiting_client',
  'plan.ended',
  'reservation.expired',
  'decision.made',
);

export type WebhookEvent = z.output<typeof eventSchema>;

const MAKE_A_SECRET = 'make one with: echo whsec_$(openssl rand -base64 32)';

const receiverSchema = z.strictObject({
  // A URL often holds a credential of its own.
  url: secret(
    z
      .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
      .refine(
        (url) => !/^[^/]*\/\/[^/]*@/.test(url),
        'must not hold a user or password; check the signature instead',
      ),
  ).describe('The HTTP or HTTPS address to call. It is never stored or logged.'),
  secret: optional(
    secret(
      z
        .string()
        .regex(
          /^whsec_(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
          `must be whsec_ and 24 or more random bytes in base64; ${MAKE_A_SECRET}`,
        ),
    ),
  ).describe(
    'Signs each call, as Standard Webhooks does. Make one with `echo whsec_$(openssl rand -base64 32)`. Only the format `slack` may go without.',
  ),
  events: withDefault(z.array(eventSchema).min(1, 'must name an event, or be left out'), [
    'action.awaiting_client',
  ]).describe('The events to send.'),
  format: withDefault(keyword('json', 'slack'), 'json').describe(
    'With `slack`, the body is a message for an incoming webhook of Slack or Mattermost.',
  ),
});

type Receiver = z.output<typeof receiverSchema>;

/** A chat checks no signature, so it alone may go without a secret. */
function requireSecret(receiver: Receiver, context: z.RefinementCtx): void {
  if (receiver.secret || receiver.format === 'slack') return;
  context.addIssue({ code: 'custom', path: ['secret'], message: `is required; ${MAKE_A_SECRET}` });
}

export const clusterWebhookSchema = receiverSchema.superRefine(requireSecret);

const sharedWebhookSchema = receiverSchema
  .extend({
    name: z
      .string()
      .regex(/^[\w.-]{1,64}$/, 'must be 1 to 64 letters, digits, dots, dashes or underscores')
      .refine((name) => name !== DEFAULT_WEBHOOK, "is the name of a cluster's own webhook")
      .describe(
        'What logs, metrics and findings call it. Its backlog goes by this name, so a wrong `url` can be corrected without a loss.',
      ),
    clusterIds: optional(
      z.array(identifier).min(1, 'must name a cluster, or be left out').max(MAX_CLUSTER_IDS),
    ).describe('The only clusters that it hears of. Left out, it hears of all.'),
  })
  .superRefine(requireSecret);

export const webhooksSchema = list(sharedWebhookSchema, MAX_WEBHOOKS).superRefine(uniqueBy('name'));

/** A receiver. Its backlog is kept under its name, so the URL may change meanwhile. */
export type Webhook = z.output<typeof sharedWebhookSchema>;
