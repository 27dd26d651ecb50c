// The token lives in sessionStorage alone, so it ends with the browser tab.
const STORAGE_KEY = 'berth:token';
const LINK_PREFIX = '#token=';

export function storedToken(): string | undefined {
  return sessionStorage.getItem(STORAGE_KEY) || undefined;
}

export function storeToken(token: string | undefined): void {
  if (token) sessionStorage.setItem(STORAGE_KEY, token);
  else sessionStorage.removeItem(STORAGE_KEY);
}

/** Moves the token of a `#token=` link out of the address bar. Says whether there was one. */
export function takeTokenFromLink(): boolean {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return false;
  history.replaceState(null, '', pathname + search);
  // In a base64 token a plus is a plus, where a form would mean a space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll('+', '%2B'));
  storeToken(fields.get('token') ?? undefined);
  return true;
}
