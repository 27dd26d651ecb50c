// The token lives in sessionStorage alone, so it ends with the tab. It is read from there at each
// use, because a page that returns from the back/forward cache still has its old variables.
import type { ServerMetadata } from 'openid-client';
import { readJson, sharedStorage, tabStorage } from './root.js';

const TOKEN_KEY = 'berth:token';
const ACCOUNT_KEY = 'berth:account';
/**
 * In localStorage, the time of the last sign-out in any tab. In sessionStorage, what that was when
 * this tab signed in. Unlike a message, it also reaches a tab that is frozen, closed or elsewhere.
 */
const SIGNED_OUT_KEY = 'berth:signed-out';
/** It outlasts the session whose end it explains, and so is not under `berth:`. */
const NOTICE_KEY = 'berth-notice';

/** What the server gives at `sign-in.json`. */
export interface SignInSettings {
  readonly provider: ServerMetadata;
  readonly clientId: string;
  readonly scopes: readonly string[];
  readonly parameters: Readonly<Record<string, string>>;
  readonly bearer: 'access_token' | 'id_token';
}

/** A session that began at the provider. Its token changes with each renewal, and its id does not. */
export interface Account {
  readonly id: string;
  readonly settings: SignInSettings;
  readonly idToken: string;
  readonly refreshToken: string | undefined;
  readonly renewAt: number;
  readonly expiresAt: number;
}

/** Why the tab is at the sign-in page. */
export interface Notice {
  readonly title: string;
  readonly detail: string;
  /** The provider would only send the same account back, unless it is told to ask again. */
  readonly offersOtherAccount?: boolean;
}

const listeners = new Set<() => void>();

/** The tab's token, unless some tab has signed out since it was given. */
export function currentToken(): string | undefined {
  const isEnded = tabStorage.getItem(SIGNED_OUT_KEY) !== sharedStorage.getItem(SIGNED_OUT_KEY);
  return isEnded ? undefined : tabStorage.getItem(TOKEN_KEY) || undefined;
}

export function currentAccount(): Account | undefined {
  return currentToken() === undefined ? undefined : readJson<Account>(ACCOUNT_KEY);
}

/** Differs after each sign-out, even if the same token is given again. Undefined with no token. */
export function currentSession(): string | undefined {
  const token = currentToken();
  return token && `${tabStorage.getItem(SIGNED_OUT_KEY)} ${currentAccount()?.id ?? token}`;
}

export const currentNotice = () => readJson<Notice>(NOTICE_KEY);

export function setNotice(notice: Notice | undefined): void {
  if (notice) tabStorage.setItem(NOTICE_KEY, JSON.stringify(notice));
  else tabStorage.removeItem(NOTICE_KEY);
}

function forget(): void {
  for (const key of ['berth:', 'graphiql:'].flatMap(tabStorage.keysUnder))
    tabStorage.removeItem(key);
}

export function announce(): void {
  if (currentToken() === undefined) forget();
  for (const listener of listeners) listener();
}

/** Changes this tab's token. All that the tab kept in another session goes, such as GraphiQL's history. */
export function setToken(token: string, account?: Account): void {
  if (account ? account.id !== currentAccount()?.id : token !== currentToken()) forget();
  const signedOutAt = sharedStorage.getItem(SIGNED_OUT_KEY);
  if (signedOutAt !== null) tabStorage.setItem(SIGNED_OUT_KEY, signedOutAt);
  tabStorage.setItem(TOKEN_KEY, token);
  if (account) tabStorage.setItem(ACCOUNT_KEY, JSON.stringify(account));
  setNotice(undefined);
  announce();
}

/** Ends this tab's session. */
export function endSession(notice?: Notice): void {
  forget();
  setNotice(notice);
  announce();
}

/** Ends the session of every tab, whichever token it has. */
export function endEverySession(): void {
  endSession();
  sharedStorage.setItem(SIGNED_OUT_KEY, String(Date.now()));
}

/** Calls `listener` whenever the token may have changed, and returns what stops that. */
export function watchToken(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
