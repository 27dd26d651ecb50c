import { fields, z } from '@berth/sdk';

const { identifier, keyword, optional, withDefault } = fields;

const MAX_RULES = 1000;
const MAX_VALUES = 1000;

/** Only public-key algorithms, so that a published key can never serve as a shared secret. */
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
] as const;

/** The console sets these itself, and the flow's safety rests on them. */
const OWN_PARAMETERS =
  /^(client_id|code_challenge(_method)?|nonce|redirect_uri|response_(mode|type)|scope|state)$/;

/** Whether keys and tokens can travel to and from this address unread and unchanged. */
export function isSecureUrl(written: string): boolean {
  const url = URL.parse(written);
  if (url?.protocol === 'https:') return true;
  return url?.protocol === 'http:' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

const names = z.array(identifier).min(1, 'must not be empty').max(MAX_VALUES);
const oneOrMore = z.union([identifier, names]).transform((given) => [given].flat());

// A limit that is written with no value is refused, since reading it as left out would widen access.
const ruleSchema = z
  .strictObject({
    claims: z
      .record(z.string(), oneOrMore)
      .refine(
        (claims) => Object.keys(claims).length > 0,
        'must name a claim, as in { groups: ops }',
      )
      .describe(
        'The rule matches when each of these claims has one of the values given. A name may be a path, such as `realm_access.roles`. `scope` and `scp` are split at spaces, and `email` counts only when `email_verified` is true. Name only claims that people cannot edit themselves.',
      ),
    role: keyword('AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN').describe(
      'The role that it grants. With a tenant, that is `AUDITOR` or `PLACER`.',
    ),
    tenant: identifier
      .optional()
      .describe(
        'Limits the account to this tenant. With neither this nor `tenantClaim`, it sees all.',
      ),
    tenantClaim: identifier
      .optional()
      .describe(
        'Limits the account to the tenant that this claim names. If the claim is missing, is empty or names two, the account gets nothing, and no later rule is tried.',
      ),
    clusterIds: names
      .optional()
      .describe(
        'Limits the account to these clusters. With neither this nor `clustersClaim`, it sees all.',
      ),
    clustersClaim: identifier
      .optional()
      .describe(
        'Limits the account to the clusters that this claim lists. If the claim is missing or empty, the account gets nothing, and no later rule is tried.',
      ),
  })
  .superRefine(({ role, tenant, tenantClaim, clusterIds, clustersClaim }, context) => {
    const refuse = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    if (tenant && tenantClaim) refuse('tenantClaim', 'give either it or tenant');
    if (clusterIds && clustersClaim) refuse('clustersClaim', 'give either it or clusterIds');
    if ((tenant ?? tenantClaim) && role !== 'AUDITOR' && role !== 'PLACER')
      refuse('role', `${role} acts on whole clusters; a tenant's role is AUDITOR or PLACER`);
  });

const consoleSchema = z.strictObject({
  clientId: identifier.describe(
    'The id of a public client at the provider, with the code flow and PKCE.',
  ),
  scopes: withDefault(
    names.refine((scopes) => scopes.includes('openid'), 'must include openid'),
    ['openid', 'profile', 'email'],
  ).describe(
    'The scopes to ask for. Add `offline_access` if the provider gives no refresh token without it.',
  ),
  parameters: withDefault(
    z
      .record(z.string(), identifier)
      .refine(
        (parameters) => !Object.keys(parameters).some((name) => OWN_PARAMETERS.test(name)),
        'must not hold one that Berth sets itself, such as scope, state or redirect_uri',
      )
      .refine(
        (parameters) => !('client_secret' in parameters),
        'must not hold client_secret, since anyone can read them; register a public client',
      ),
    {},
  ).describe("More parameters for the provider's sign-in page, such as `audience` or `resource`."),
  bearer: withDefault(keyword('access_token', 'id_token'), 'access_token').describe(
    "The token that the console sends. Use `id_token` if the access tokens are not JWTs. `audience` must then hold the client's id.",
  ),
});

export const signInSchema = z
  .strictObject({
    issuer: z
      .string()
      .refine(isSecureUrl, 'must be an https URL, or an http URL on loopback')
      .refine(
        (issuer) => !/[?#]|^[^/]*\/\/[^/]*@|\/\.well-known\//.test(issuer),
        'must be the "iss" of the tokens, with no credentials, query or /.well-known/ path',
      )
      .describe(
        'The `iss` of the tokens, exactly. It must be https, except on loopback. For a private authority, set `NODE_EXTRA_CA_CERTS`.',
      ),
    audience: oneOrMore.describe("A token's `aud` must hold this, or one of this list."),
    algorithms: withDefault(z.array(z.enum(ALGORITHMS)).min(1), [...ALGORITHMS]).describe(
      'The signatures to accept. Unsigned tokens and HMAC are never accepted.',
    ),
    actorClaim: withDefault(identifier, 'sub').describe(
      'The claim that names an account in the history, after `oidc:`. Choose one such as `email` only if the provider never gives one value to two people.',
    ),
    console: optional(consoleSchema).describe(
      'Signs people in to the console and GraphiQL. Left out, only the API takes JWTs.',
    ),
    rules: z
      .array(ruleSchema)
      .min(1, 'must have a rule, or nobody gets in')
      .max(MAX_RULES)
      .describe(
        'The first rule that matches decides what an account may do. One that matches none gets `FORBIDDEN`, with its own values of the claims.',
      ),
  })
  .superRefine(({ audience, console }, context) => {
    if (console?.bearer !== 'id_token' || audience.includes(console.clientId)) return;
    const message = `must include "${console.clientId}", which is the audience of the console's ID tokens`;
    context.addIssue({ code: 'custom', path: ['audience'], message });
  });

/** The OpenID Connect provider, and what its claims grant. */
export type SignIn = z.output<typeof signInSchema>;
export type SignInRule = SignIn['rules'][number];
