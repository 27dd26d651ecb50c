import {
  currentSession,
  currentToken,
  fetchSignedIn,
  pathTo,
  watchToken,
} from '@berth/browser-session';
import { createClient, type BerthClient } from '@berth/client';
import { useSyncExternalStore } from 'react';

/** The server gives a plan 120 seconds. This is for changes, and for reads that decide or count. */
export const LONG_WAIT = { timeoutSeconds: 130 };
/** Any other read is given up and asked again. A silent replica may lock a cluster for 12 seconds. */
const READ_WAIT = { timeoutSeconds: 15 };

export const useSession = () => useSyncExternalStore(watchToken, currentSession);

/** It changes within a session, each time that it is renewed. */
export const useToken = () => useSyncExternalStore(watchToken, currentToken);

/**
 * Acts for the tab's session, or else with a token that is to be tried. It does not retry: a failure
 * is to show at once, and the pages ask again by themselves.
 */
export function berth(tried?: string): BerthClient {
  const credentials =
    tried === undefined ? { token: currentToken() ?? '', fetch: fetchSignedIn } : { token: tried };
  const target = { url: pathTo('graphql'), ...credentials, retries: 0 };
  const reader = createClient({ ...target, ...READ_WAIT });
  return { ...createClient({ ...target, ...LONG_WAIT }), query: reader.query.bind(reader) };
}
