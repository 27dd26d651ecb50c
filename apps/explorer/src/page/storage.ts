import { currentToken } from '@berth/browser-session';
import type { GraphiQLProps } from 'graphiql';

/**
 * GraphiQL's history keeps typed headers, and so tokens, which must not reach localStorage. It saves
 * after a delay, so a write that comes once `token` has gone is dropped.
 */
export function storageFor(token: string): GraphiQLProps['storage'] {
  return {
    getItem: (key) => sessionStorage.getItem(key),
    setItem(key, value) {
      if (currentToken() === token) sessionStorage.setItem(key, value);
    },
    removeItem: (key) => sessionStorage.removeItem(key),
    clear: () => sessionStorage.clear(),
    get length() {
      return sessionStorage.length;
    },
  };
}
