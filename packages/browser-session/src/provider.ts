// The authorization code flow with PKCE, as a public client of the OpenID Connect provider.
import * as oidc from 'openid-client';
import { pathTo, readJson, tabStorage } from './root.js';
import {
  currentAccount,
  currentToken,
  endEverySession,
  setNotice,
  setToken,
  type Account,
  type SignInSettings,
} from './session.js';

const PENDING_KEY = 'berth-sign-in';
const TIMEOUT_SECONDS = 10;
/** The share of a token's life after which it is renewed. */
const RENEW_AFTER = 0.75;
const RETRY_MS = 5000;

/** A sign-in that has left for the provider. */
interface Pending {
  readonly settings: SignInSettings;
  readonly pkceCodeVerifier: string;
  readonly expectedState: string;
  readonly expectedNonce: string;
  readonly returnTo: string;
}

interface SettingsReply {
  readonly signIn?: SignInSettings | null;
  readonly errors?: readonly { message: string; extensions?: { code?: string } }[];
}

const urlOf = (address: string) => location.origin + pathTo(address);
export const isReturning = () => location.pathname === pathTo('signed-in');

const readSettings = async () =>
  (await (await fetch(pathTo('sign-in.json'))).json()) as SettingsReply;

/** Whether the server has a provider for the console, even one that is down. */
export async function offersProvider(): Promise<boolean> {
  const { signIn, errors } = await readSettings().catch((): SettingsReply => ({}));
  return Boolean(signIn) || errors?.[0]?.extensions?.code === 'SIGN_IN_UNAVAILABLE';
}

function clientOf({ provider, clientId }: SignInSettings): oidc.Configuration {
  // Berth judges a token's times by its own clock, so a browser's wrong clock need not keep anyone out.
  const client = new oidc.Configuration(
    provider,
    clientId,
    { [oidc.clockTolerance]: 86_400 },
    oidc.None(),
  );
  client.timeout = TIMEOUT_SECONDS;
  // The server passes a plain HTTP endpoint on only if it is on loopback.
  oidc.allowInsecureRequests(client);
  return client;
}

/** RFC 8707 wants the resource in requests for tokens too. */
const resourceOf = ({ parameters: { resource } }: SignInSettings): Record<string, string> =>
  resource ? { resource } : {};

/** Leaves for the provider, to come back to this same address. */
export async function signInAtProvider({ asOtherAccount = false } = {}): Promise<void> {
  if (!isSecureContext) throw new Error('Open Berth over https to sign in at the provider.');
  const { signIn: settings, errors } = await readSettings();
  if (!settings) throw new Error(errors?.[0]?.message ?? 'The server has no sign-in provider.');
  const pending: Pending = {
    settings,
    pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
    expectedState: oidc.randomState(),
    expectedNonce: oidc.randomNonce(),
    returnTo: location.origin + location.pathname + location.search,
  };
  const url = oidc.buildAuthorizationUrl(clientOf(settings), {
    ...settings.parameters,
    ...(asOtherAccount && { prompt: 'login' }),
    redirect_uri: urlOf('signed-in'),
    scope: settings.scopes.join(' '),
    state: pending.expectedState,
    nonce: pending.expectedNonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(pending.pkceCodeVerifier),
    code_challenge_method: 'S256',
  });
  tabStorage.setItem(PENDING_KEY, JSON.stringify(pending));
  setNotice(undefined);
  location.assign(url);
}

type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

function keep(tokens: Tokens, account: Pick<Account, 'id' | 'settings'> & Partial<Account>): void {
  const { bearer } = account.settings;
  const token = tokens[bearer];
  if (token?.split('.').length !== 3)
    throw new Error(`The provider's ${bearer} is not a JWT. An admin can check signIn.console.`);
  const { iat = 0, exp = 0 } = tokens.claims() ?? {};
  const lifeMs = 1000 * ((bearer === 'access_token' && tokens.expires_in) || exp - iat || 60);
  setToken(token, {
    ...account,
    idToken: tokens.id_token ?? account.idToken!,
    refreshToken: tokens.refresh_token ?? account.refreshToken,
    renewAt: Date.now() + RENEW_AFTER * lifeMs,
    expiresAt: Date.now() + lifeMs,
  });
}

function reasonOf(error: unknown): string {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError)
    return `The provider says: ${error.error_description ?? error.error}`;
  if (error instanceof TypeError)
    return `The provider did not answer, or does not allow requests from ${location.origin}.`;
  const { message, cause } = error as Error;
  return cause instanceof Error ? cause.message : message;
}

/** Exchanges the code, and goes on to where the sign-in began. An answer that this tab did not ask for is dropped. */
export async function finishSignIn(): Promise<void> {
  const pending = readJson<Pending>(PENDING_KEY);
  tabStorage.removeItem(PENDING_KEY);
  if (!pending) return location.replace(urlOf(''));
  const { settings, returnTo, ...checks } = pending;
  try {
    const answer = new URL(location.href);
    const tokens = await oidc.authorizationCodeGrant(
      clientOf(settings),
      answer,
      checks,
      resourceOf(settings),
    );
    keep(tokens, { id: checks.expectedState, settings });
  } catch (error) {
    setNotice({ title: 'Signing in failed.', detail: reasonOf(error), offersOtherAccount: true });
  }
  location.replace(returnTo);
}

let renewal: Promise<void> | undefined;

async function renew(account: Account, refreshToken: string): Promise<void> {
  const { id, settings } = account;
  const isCurrent = () => currentAccount()?.id === id;
  try {
    const tokens = await oidc.refreshTokenGrant(
      clientOf(settings),
      refreshToken,
      resourceOf(settings),
    );
    if (isCurrent()) keep(tokens, account);
  } catch (error) {
    // The token serves until it expires. Only a provider that has not refused is asked again.
    const isRefused = error instanceof oidc.ResponseBodyError && error.error === 'invalid_grant';
    const next = isRefused ? { refreshToken: undefined } : { renewAt: Date.now() + RETRY_MS };
    if (isCurrent()) setToken(currentToken()!, { ...account, ...next });
  }
}

/** Renews on use and not on a timer, which would not run while the machine sleeps. */
export async function renewIfDue(): Promise<void> {
  const account = currentAccount();
  if (!account?.refreshToken || Date.now() < account.renewAt) return;
  // A refresh token may be good for one use only.
  renewal ??= renew(account, account.refreshToken).finally(() => (renewal = undefined));
  if (Date.now() > account.expiresAt - TIMEOUT_SECONDS * 1000) await renewal;
}

/** Ends the session of every tab, and this tab's session at the provider. */
export function signOut(): void {
  const account = currentAccount();
  endEverySession();
  if (!account) return;
  const { settings, refreshToken, idToken } = account;
  const client = clientOf(settings);
  if (refreshToken && settings.provider.revocation_endpoint) {
    // The request must outlive this page.
    client[oidc.customFetch] = (url, init) =>
      fetch(url, { ...(init as RequestInit), keepalive: true });
    oidc.tokenRevocation(client, refreshToken).catch(() => {});
  }
  if (!settings.provider.end_session_endpoint) return;
  const parameters = { id_token_hint: idToken, post_logout_redirect_uri: urlOf('') };
  location.assign(oidc.buildEndSessionUrl(client, parameters));
}
