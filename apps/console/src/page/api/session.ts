import { createClient, type BerthClient } from '@berth/client';
import { useSyncExternalStore } from 'react';

// The token lives in sessionStorage alone, so it ends with the tab. GraphiQL uses the same key.
const STORAGE_KEY = 'berth:token';
const LINK_PREFIX = '#token=';

interface Session {
  readonly token?: string;
  /** The server refused the last token. */
  readonly refused?: boolean;
}

const listeners = new Set<() => void>();
let session: Session = { token: sessionStorage.getItem(STORAGE_KEY) || undefined };

export function setSession(next: Session): void {
  session = next;
  if (next.token) sessionStorage.setItem(STORAGE_KEY, next.token);
  else sessionStorage.removeItem(STORAGE_KEY);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useSession = () => useSyncExternalStore(subscribe, () => session);

/** Moves the token of a `#token=` link out of the address bar. */
export function takeTokenFromLink(): void {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  history.replaceState(null, '', pathname + search);
  // In a base64 token a plus is a plus, where a form would mean a space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll('+', '%2B'));
  setSession({ token: fields.get('token') || undefined });
}

/** It does not retry: a failure is to show at once, and the pages ask again by themselves. */
export function berth(token = session.token ?? ''): BerthClient {
  // The server gives a plan 120 seconds.
  return createClient({ url: '/graphql', token, retries: 0, timeoutSeconds: 130 });
}
