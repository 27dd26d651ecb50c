import { DEFAULT_WEBHOOK, type Setup, type Webhook, type WebhookEvent } from '@berth/host';

/** The cluster's own webhook, and those of the shared ones that cover it. */
export function webhooksOf({ clusters, webhooks }: Setup, clusterId: string): Webhook[] {
  const own = clusters.find(({ id }) => id === clusterId)?.webhook;
  const shared = webhooks.filter(({ clusterIds }) => clusterIds?.includes(clusterId) ?? true);
  return own ? [own, ...shared] : shared;
}

/** The names of the webhooks that a message of this type is stored for. */
export function subscribersTo(type: WebhookEvent, webhooks: readonly Webhook[]): string[] {
  const names = webhooks.filter(({ events }) => events.includes(type)).map(({ name }) => name);
  // A cluster that is given its own webhook later must hear of the actions that are still waiting.
  return type === 'action.awaiting_client' ? [...new Set([DEFAULT_WEBHOOK, ...names])] : names;
}
