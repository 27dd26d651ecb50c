import { currentSession, tabStorage } from '@berth/browser-session';
import type { GraphiQLProps } from 'graphiql';

/**
 * GraphiQL's history keeps typed headers, and so tokens, which must not reach localStorage. It saves
 * after a delay, so a write that comes once the session has ended is dropped.
 */
export function storageOfSession(): GraphiQLProps['storage'] {
  const session = currentSession();
  const keys = () => tabStorage.keysUnder('graphiql:');
  return {
    getItem: (key) => tabStorage.getItem(key),
    setItem(key, value) {
      if (currentSession() === session) tabStorage.setItem(key, value);
    },
    removeItem: (key) => tabStorage.removeItem(key),
    clear: () => keys().forEach(tabStorage.removeItem),
    get length() {
      return keys().length;
    },
  };
}
