import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';

export const AUDIENCE = 'urn:berth';
const ACCOUNTS = {
  ada: { name: 'Ada Example', groups: ['ops'] },
  guest: { groups: ['visitors'] },
};
const LOGIN_FORM = '<form method="post"><input name="login" aria-label="Account"></form>';

/** A certified OpenID provider, with the console at `root` as a public client. */
export async function startProvider(root) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const keys = await generateKeyPair('RS256', { extractable: true });
  const state = { tokenSeconds: 300, renews: true, events: [] };

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'berth-console',
        token_endpoint_auth_method: 'none',
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: [`${root}/signed-in`],
        post_logout_redirect_uris: [`${root}/`],
      },
    ],
    jwks: { keys: [{ ...(await exportJWK(keys.privateKey)), kid: 'main' }] },
    cookies: { keys: ['for the tests'] },
    pkce: { required: () => true },
    clientBasedCORS: (_, origin) => origin === new URL(root).origin,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: (_, { accountId }) => ACCOUNTS[accountId],
    issueRefreshToken: () => state.renews,
    ttl: {
      AccessToken: () => state.tokenSeconds,
      ...Object.fromEntries(
        ['Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map((kind) => [kind, 3600]),
      ),
    },
    features: {
      // The provider's own pages load a font from elsewhere.
      devInteractions: { enabled: false },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = `${form}<button form="op.logoutForm" name="logout" value="yes">Yes</button>`;
        },
      },
      revocation: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({ scope: 'openid', accessTokenFormat: 'jwt' }),
      },
    },
  });
  provider.on('grant.success', ({ oidc }) => state.events.push(oidc.params.grant_type));
  provider.on('refresh_token.destroyed', () => state.events.push('revoked'));

  async function interact(request, response) {
    if (request.method === 'GET')
      return response.setHeader('content-type', 'text/html').end(LOGIN_FORM);
    const accountId = new URLSearchParams(await text(request)).get('login');
    const grant = new provider.Grant({ accountId, clientId: 'berth-console' });
    grant.addOIDCScope('openid profile email');
    grant.addResourceScope(AUDIENCE, 'openid');
    const result = accountId
      ? { login: { accountId }, consent: { grantId: await grant.save() } }
      : { error: 'access_denied', error_description: 'Nobody signed in.' };
    return provider.interactionFinished(request, response, result);
  }
  const answer = provider.callback();
  server.on(
    'request',
    (request, response) =>
      void (request.url.startsWith('/interaction/') ? interact : answer)(request, response),
  );
  const stop = () => server.close().closeAllConnections();
  return Object.assign(state, { issuer, keys, stop });
}
