import type { Webhook } from '@berth/host';
import { Webhook as Signer } from 'standardwebhooks';
import type { OutboxMessage } from '../../store/entities/outbox-message.entity.js';
import { slackBody } from './slack.js';

const TIMEOUT_SECONDS = 10;

/** A finding's messages may arrive out of order after a failure, so they are numbered. */
function jsonBody({ type, at, data, sequence }: OutboxMessage) {
  return {
    type,
    timestamp: at.toISOString(),
    ...(type.startsWith('finding.') && { sequence }),
    data: JSON.parse(data) as unknown,
  };
}

const BODIES: Record<Webhook['format'], (message: OutboxMessage) => object> = {
  json: jsonBody,
  slack: slackBody,
};

/** Calls a webhook once. Returns what went wrong, in words that cannot hold the URL. */
export async function post(
  { url, secret, format }: Webhook,
  message: OutboxMessage,
): Promise<string | undefined> {
  const [body, sentAt] = [JSON.stringify(BODIES[format](message)), new Date()];
  try {
    const response = await fetch(url.reveal(), {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'webhook-id': message.id,
        'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
        ...(secret && {
          'webhook-signature': new Signer(secret.reveal()).sign(message.id, sentAt, body),
        }),
      },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `It answered ${response.status}`;
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return `It did not answer (${cause?.code ?? name})`;
  }
}
