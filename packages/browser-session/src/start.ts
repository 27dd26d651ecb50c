import { finishSignIn, isReturning } from './provider.js';
import { findRoot, pathTo } from './root.js';
import { announce, endSession, setToken } from './session.js';

const LINK_PREFIX = '#token=';

/** Moves the token of a `#token=` link out of the address bar. */
function takeTokenFromLink(): void {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(LINK_PREFIX)) return;
  history.replaceState(null, '', pathname + search);
  // In a base64 token a plus is a plus, where a form would mean a space.
  const token = new URLSearchParams(hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (token) setToken(token);
  else endSession();
}

/** The server also gives the page at addresses that lack the path prefix, or the slash after it. */
function moveUnderRoot(): void {
  const { pathname, search, hash } = location;
  if (pathname.startsWith(pathTo(''))) return;
  const address = `${pathname}/` === pathTo('') ? '' : pathname.slice(1);
  history.replaceState(null, '', pathTo(address) + search + hash);
}

/** A page calls this once, with its script's URL. It is not drawn if it only ends a sign-in. */
export function startSession(scriptUrl: string, draw: () => void): void {
  findRoot(scriptUrl);
  moveUnderRoot();
  announce();
  if (isReturning()) return void finishSignIn();
  takeTokenFromLink();
  // Pasting a link into a tab that already shows the page changes only the fragment.
  addEventListener('hashchange', takeTokenFromLink);
  addEventListener('storage', announce);
  // A page that was cached or frozen has heard of nothing meanwhile.
  addEventListener('pageshow', announce);
  document.addEventListener('visibilitychange', announce);
  draw();
}
