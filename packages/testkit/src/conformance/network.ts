import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';

/** Node announces fetch, http, plain sockets and new processes here. */
const CHANNELS = [
  'undici:request:create',
  'http.client.request.start',
  'net.client.socket',
  'child_process',
];

/** Tells `onCall` whenever `work`, or anything that it starts, reaches out of the process. */
export async function watchingCalls<Result>(
  work: () => Promise<Result>,
  onCall: () => void,
): Promise<Result> {
  const scope = new AsyncLocalStorage<true>();
  const listener = () => scope.getStore() && onCall();
  for (const channel of CHANNELS) subscribe(channel, listener);
  try {
    return await scope.run(true, work);
  } finally {
    for (const channel of CHANNELS) unsubscribe(channel, listener);
    scope.disable();
  }
}
