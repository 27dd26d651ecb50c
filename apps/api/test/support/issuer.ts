import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { onTestFinished } from 'vitest';

export async function newKey(kid) {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** Publishes the two documents of OpenID Connect Discovery. The console's tests use a whole provider. */
export async function startIssuer() {
  const state = { keys: [await newKey('first')], isDown: false, reads: 0, metadata: {} };
  const server = createServer(({ url }, response) => {
    if (url !== '/keys') state.reads++;
    const document =
      url === '/keys'
        ? { keys: state.keys.map(({ jwk }) => jwk) }
        : {
            issuer,
            jwks_uri: `${issuer}/keys`,
            authorization_endpoint: `${issuer}/auth`,
            token_endpoint: `${issuer}/token`,
            ...state.metadata,
          };
    response.writeHead(state.isDown ? 502 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(document));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const issuer = `http://127.0.0.1:${server.address().port}`;

  function sign(claims = {}, key = state.keys[0], header = {}) {
    const iat = Math.floor(Date.now() / 1000);
    const usual = { iss: issuer, aud: 'berth', sub: 'ada', groups: ['ops'], iat, exp: iat + 7200 };
    return new SignJWT({ ...usual, ...claims })
      .setProtectedHeader({ alg: 'ES256', kid: key.kid, ...header })
      .sign(key.privateKey);
  }
  return Object.assign(state, { issuer, sign });
}
