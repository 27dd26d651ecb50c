import { currentToken, setToken, watchToken } from '@berth/browser-session';
import { createClient, type BerthClient } from '@berth/client';
import { useSyncExternalStore } from 'react';

/** The server gives a plan 120 seconds. This is for changes, and for reads that decide or count. */
export const LONG_WAIT = { timeoutSeconds: 130 };
/** Any other read is given up and asked again. A silent replica may lock a cluster for 12 seconds. */
const READ_WAIT = { timeoutSeconds: 15 };

/** Whether the last token went because the server refused it. */
let refused = false;
watchToken(() => {
  if (currentToken()) refused = false;
});

export function dropRefusedToken(): void {
  // A read that was still on its way at a sign-out has no token to blame.
  if (!currentToken()) return;
  refused = true;
  setToken(undefined);
}

export const useSession = () => ({
  token: useSyncExternalStore(watchToken, currentToken),
  refused,
});

/** It does not retry: a failure is to show at once, and the pages ask again by themselves. */
export function berth(token = currentToken() ?? ''): BerthClient {
  const target = { url: '/graphql', token, retries: 0 };
  const reader = createClient({ ...target, ...READ_WAIT });
  return { ...createClient({ ...target, ...LONG_WAIT }), query: reader.query.bind(reader) };
}
