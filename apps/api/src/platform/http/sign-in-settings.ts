// What the console needs to run the code flow. The browser talks to the provider itself.
import type { Authenticator } from '../access/authenticator.js';
import { CONSOLE_ENDPOINTS } from '../access/discovery.js';
import { within } from '../within.js';

/** A page must open for those with API tokens, also while the provider is silent. */
const PAGE_WAIT_MS = 1000;

/** Null when the console offers no sign-in at a provider. None of it is secret. */
export async function signInSettings({ signIn }: Authenticator) {
  if (!signIn?.settings.console) return null;
  const { metadata } = await signIn.provider.current();
  const wanted = [
    'issuer',
    'authorization_response_iss_parameter_supported',
    'id_token_signing_alg_values_supported',
    ...CONSOLE_ENDPOINTS,
  ];
  const provider: Partial<typeof metadata> = Object.fromEntries(
    wanted.map((name) => [name, metadata[name]]),
  );
  return { ...signIn.settings.console, provider };
}

/** The provider's addresses that a page calls, as sources of a content security policy. */
export async function signInSources(authenticator: Authenticator): Promise<string[]> {
  const settings = await within(PAGE_WAIT_MS, signInSettings(authenticator)).catch(() => null);
  return [settings?.provider.token_endpoint, settings?.provider.revocation_endpoint]
    .filter((endpoint) => endpoint !== undefined)
    .map((endpoint) => new URL(endpoint))
    .map(({ origin, pathname }) => (origin + pathname).replace(/[;,]/g, encodeURIComponent));
}
