import { currentSession } from '@berth/browser-session';
import type { GraphiQLProps } from 'graphiql';

/**
 * GraphiQL's history keeps typed headers, and so tokens, which must not reach localStorage. It saves
 * after a delay, so a write that comes once the session has ended is dropped.
 */
export function storageOfSession(): GraphiQLProps['storage'] {
  const session = currentSession();
  return {
    getItem: (key) => sessionStorage.getItem(key),
    setItem(key, value) {
      if (currentSession() === session) sessionStorage.setItem(key, value);
    },
    removeItem: (key) => sessionStorage.removeItem(key),
    clear: () => sessionStorage.clear(),
    get length() {
      return sessionStorage.length;
    },
  };
}
