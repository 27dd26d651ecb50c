import { CloseCode, createClient, type Client, type SubscribePayload } from 'graphql-ws/client';
import { WebSocket } from 'isows';
import { noAnswer, refusalIn } from './error.js';
import { send } from './http.js';
import type { Operation } from './operation.js';
import { LONGEST_PAUSE_MS, type CallOptions, type Settings, type Target } from './options.js';

export interface SubscribeOptions extends CallOptions {
  /** The socket is open. After a reconnection, read again what may have changed meanwhile. */
  readonly onConnected?: (reconnected: boolean) => void;
}

/** In Node, a socket that is given up while it connects raises an error that nobody waits for. */
class QuietSocket extends WebSocket {
  constructor(url: string, protocol: string) {
    super(url, protocol);
    this.addEventListener('error', () => {});
  }
}

/** Each subscription has a socket of its own, so there is nothing to close but the loop. */
export async function* stream(
  target: Target,
  operation: Operation,
  settings: Settings & SubscribeOptions,
): AsyncGenerator<unknown, void> {
  const { signal } = settings;
  signal?.throwIfAborted();
  const { client, close } = open(target, settings);
  const results = client.iterate(operation as SubscribePayload);
  // graphql-ws leaves `next` waiting when it is stopped before it has subscribed.
  let interrupt: ((reason: unknown) => void) | undefined;
  const stop = () => {
    interrupt?.(signal?.reason);
    void results.return?.();
    close();
  };
  const next = () =>
    new Promise<Awaited<ReturnType<typeof results.next>>>((resolve, reject) => {
      interrupt = reject;
      results.next().then(resolve, reject);
    });
  signal?.addEventListener('abort', stop);
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { done, value } = await next().catch(async (fault: unknown) => {
        signal?.throwIfAborted();
        throw await explain(fault, target, settings);
      });
      if (done) return;
      const refusal = refusalIn(value.errors);
      if (refusal) throw refusal;
      yield value.data;
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

function open({ endpoint, authorization }: Target, settings: Settings & SubscribeOptions) {
  const timeoutMs = settings.timeoutSeconds * 1000;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let closed = false;
  const after = (ms: number, act: () => void) => {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(act, ms);
  };
  const expectAnswer = () => after(timeoutMs, () => client.terminate());
  let lastFault: unknown;
  const client: Client = createClient({
    url: endpoint.href.replace(/^http/, 'ws'),
    webSocketImpl: QuietSocket,
    connectionParams: { authorization },
    keepAlive: timeoutMs / 2,
    retryAttempts: settings.retries,
    shouldRetry(fault) {
      lastFault = fault;
      return !closed && !isForbidden(fault);
    },
    retryWait(failures) {
      settings.onRetry?.(lost(endpoint, lastFault));
      const pause = settings.retryDelaySeconds * 1000 * 2 ** failures * (1 + Math.random());
      return new Promise((resume) => after(Math.min(pause, LONGEST_PAUSE_MS), resume));
    },
    on: {
      connecting: expectAnswer,
      ping(received) {
        if (!received) expectAnswer();
      },
      pong(received) {
        if (received) clearTimeout(timer);
      },
      connected(_socket, _payload, reconnected) {
        clearTimeout(timer);
        settings.onConnected?.(reconnected);
      },
    },
  });
  const close = () => {
    if (closed) return;
    closed = true;
    clearTimeout(timer);
    Promise.resolve(client.dispose()).catch(() => {});
    client.terminate();
  };
  return { client, close };
}

function isForbidden(fault: unknown): boolean {
  return (fault as { code?: unknown }).code === CloseCode.Forbidden;
}

function lost(endpoint: URL, fault: unknown) {
  const { message, reason, code } = fault as { message?: string; reason?: string; code?: number };
  return noAnswer(endpoint, message || reason || `the socket closed${code ? ` with ${code}` : ''}`);
}

async function explain(fault: unknown, target: Target, settings: Settings): Promise<Error> {
  const refusal = refusalIn(fault);
  if (refusal) return refusal;
  // HTTP tells a bad token from one that could not be checked, and why a standard socket has failed.
  const { message, reason } = fault as { message?: string; reason?: string };
  if (isForbidden(fault) || !(message || reason)) {
    const probe = { operation: { query: '{ __typename }' }, repeatable: isForbidden(fault) };
    await send(target, probe, settings);
  }
  return lost(target.endpoint, fault);
}
