// The token lives in sessionStorage alone, so it ends with the tab. It is read from there at each
// use, because a page that returns from the back/forward cache still has its old variables.
const TOKEN_KEY = 'berth:token';
/**
 * In localStorage, the time of the last sign-out in any tab. In sessionStorage, what that was when
 * this tab signed in. Unlike a message, it also reaches a tab that is frozen, closed or elsewhere.
 */
const SIGNED_OUT_KEY = 'berth:signed-out';
const LINK_PREFIX = '#token=';

const listeners = new Set<() => void>();

/** The tab's token, unless some tab has signed out since it was given. */
export function currentToken(): string | undefined {
  const isEnded = sessionStorage.getItem(SIGNED_OUT_KEY) !== localStorage.getItem(SIGNED_OUT_KEY);
  return isEnded ? undefined : sessionStorage.getItem(TOKEN_KEY) || undefined;
}

/** Differs after each sign-out, even if the same token is given again. Undefined with no token. */
export function currentSession(): string | undefined {
  const token = currentToken();
  return token && `${sessionStorage.getItem(SIGNED_OUT_KEY)} ${token}`;
}

function announce(): void {
  if (currentToken() === undefined) sessionStorage.clear();
  for (const listener of listeners) listener();
}

/** Changes this tab's token. All that the tab kept under another goes, such as GraphiQL's history. */
export function setToken(token: string | undefined): void {
  if (token !== currentToken()) sessionStorage.clear();
  if (token) {
    const signedOutAt = localStorage.getItem(SIGNED_OUT_KEY);
    if (signedOutAt !== null) sessionStorage.setItem(SIGNED_OUT_KEY, signedOutAt);
    sessionStorage.setItem(TOKEN_KEY, token);
  }
  announce();
}

/** Ends the session of every tab, whichever token it has. */
export function signOut(): void {
  setToken(undefined);
  localStorage.setItem(SIGNED_OUT_KEY, String(Date.now()));
}

/** Calls `listener` whenever the token may have changed, and returns what stops that. */
export function watchToken(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Moves the token of a `#token=` link out of the address bar. */
function takeTokenFromLink(): void {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  history.replaceState(null, '', pathname + search);
  // In a base64 token a plus is a plus, where a form would mean a space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll('+', '%2B'));
  setToken(fields.get('token') || undefined);
}

/** A page calls this once, before it draws anything. */
export function startSession(): void {
  announce();
  takeTokenFromLink();
  // Pasting a link into a tab that already shows the page changes only the fragment.
  addEventListener('hashchange', takeTokenFromLink);
  addEventListener('storage', announce);
  // A page that was cached or frozen has heard of nothing meanwhile.
  addEventListener('pageshow', announce);
  document.addEventListener('visibilitychange', announce);
}
