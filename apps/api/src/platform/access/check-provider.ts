import type { SignIn } from '@berth/host';
import { messageOf, type Finding } from '@berth/sdk';
import { discover, type Published } from './discovery.js';

async function keysFinding({ keys }: Published, { issuer, algorithms }: SignIn): Promise<Finding> {
  const tries = keys.jwks()!.keys.flatMap(({ kid }) => algorithms.map((alg) => keys({ alg, kid })));
  if ((await Promise.allSettled(tries)).some(({ status }) => status === 'fulfilled'))
    return { level: 'ok', message: `${issuer} answers, and publishes a key that Berth can use.` };
  return {
    level: 'error',
    message: `${issuer} publishes no signing key for ${algorithms.join(', ')}.`,
    fix: 'Give the provider such a key, or change signIn.algorithms.',
  };
}

function consoleFinding(
  { metadata }: Published,
  { clientId }: NonNullable<SignIn['console']>,
): Finding {
  // Some providers that have PKCE do not list its methods.
  const { code_challenge_methods_supported: methods = ['S256'] } = metadata;
  if (!metadata.authorization_endpoint || !metadata.token_endpoint || !methods.includes('S256'))
    return {
      level: 'error',
      message: 'The provider does not offer the code flow with PKCE, which the console needs.',
      fix: 'Turn on PKCE with S256 at the provider, or remove signIn.console.',
    };
  if (!metadata.end_session_endpoint)
    return {
      level: 'warning',
      message:
        'The provider has no end_session_endpoint, so people who sign out of the console stay signed in there.',
    };
  return {
    level: 'ok',
    message: `The provider offers the code flow. Only signing in can show that it knows the client "${clientId}".`,
  };
}

/** Reads the provider as the server would. */
export async function checkProvider(signIn: SignIn): Promise<Finding[]> {
  try {
    const published = await discover(signIn.issuer);
    const forConsole = signIn.console ? [consoleFinding(published, signIn.console)] : [];
    return [await keysFinding(published, signIn), ...forConsole];
  } catch (error) {
    const fix =
      'Check signIn.issuer. For a private authority, set NODE_EXTRA_CA_CERTS to its file.';
    return [{ level: 'error', message: messageOf(error), fix }];
  }
}
