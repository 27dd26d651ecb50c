import type { SignIn } from '@berth/host';
import { BerthError, messageOf } from '@berth/sdk';
import {
  decodeJwt,
  errors,
  jwtVerify,
  type JWTPayload,
  type JWTVerifyGetKey,
  type JWTVerifyResult,
} from 'jose';
import type { Provider } from './provider.js';

/** For a provider whose clock is ahead. It does not lengthen a token's life. */
const CLOCK_TOLERANCE_SECONDS = 60;
/** Other types, such as `logout+jwt`, are signed by the same keys and are no proof of a sign-in. */
const BEARER_TYPE = /^(application\/)?(jwt|at\+jwt|jose)$/i;

/** An API token has no dots. */
export const isJwt = (secret: string) => /^[\w-]+\.[\w-]+\.[\w-]*$/.test(secret);

const refused = (why: string) => new BerthError('UNAUTHENTICATED', `The JWT ${why}.`);
const expired = () => refused('has expired; sign in again');

function explain(error: unknown, { algorithms }: SignIn): BerthError {
  if (error instanceof BerthError) return error;
  if (error instanceof errors.JWTExpired) return expired();
  if (error instanceof errors.JOSEAlgNotAllowed)
    return refused(`must be signed with one of ${algorithms.join(', ')}`);
  if (
    error instanceof errors.JWKSNoMatchingKey ||
    error instanceof errors.JWSSignatureVerificationFailed
  )
    return refused('is not signed by a key of the sign-in provider');
  if (error instanceof errors.JWTClaimValidationFailed && error.claim === 'aud')
    return refused(
      `is for the audience ${JSON.stringify(error.payload.aud ?? null)}, which is not in signIn.audience`,
    );
  return refused(`is not valid (${messageOf(error)})`);
}

/**
 * An ID token is put into the sign-out address, so it must not serve where access tokens are asked for.
 * Only the code flow's own claims tell it, and some providers put those into marked access tokens too.
 */
function isUnwantedIdToken({ payload, protectedHeader }: JWTVerifyResult, { console }: SignIn) {
  if (console?.bearer !== 'access_token' || ![payload.aud].flat().includes(console.clientId))
    return false;
  if (/at\+jwt$/i.test(protectedHeader.typ ?? '') || payload['typ'] === 'Bearer') return false;
  return 'nonce' in payload || 'at_hash' in payload;
}

async function verify(jwt: string, signIn: SignIn, provider: Provider, now: number) {
  const { issuer, audience, algorithms } = signIn;
  // These are not verified yet. They only spare the provider a read, and the client a vain retry.
  const { iss, iat = Infinity } = decodeJwt(jwt);
  if (iss !== issuer) throw refused('is from another issuer than signIn.issuer');

  const keyOf: JWTVerifyGetKey = async (header) => {
    if (!BEARER_TYPE.test(header.typ ?? 'JWT')) throw refused('is not an access or ID token');
    const { keys } = await provider.current();
    return keys(header).catch(async (error: unknown) => {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      // `iat` is rounded down to the second.
      return (await provider.keysFor((iat + 1) * 1000))(header);
    });
  };
  const verified = await jwtVerify(jwt, keyOf, {
    issuer,
    audience,
    algorithms,
    requiredClaims: ['sub', 'exp'],
    currentDate: new Date(now),
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  });
  if (isUnwantedIdToken(verified, signIn))
    throw refused(
      "is the console's ID token; send an access token, or change signIn.console.bearer",
    );
  const { payload } = verified;
  if (payload.exp! * 1000 <= now) throw expired();
  return payload;
}

/** The claims of a JWT that the provider has signed for Berth, and that is valid at `now`. */
export function verifyJwt(
  jwt: string,
  signIn: SignIn,
  provider: Provider,
  now: number,
): Promise<JWTPayload> {
  return verify(jwt, signIn, provider, now).catch((error: unknown) => {
    throw explain(error, signIn);
  });
}
