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
      ),
    role: keyword('AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'),
    tenant: identifier.optional(),
    tenantClaim: identifier.optional(),
    clusterIds: names.optional(),
    clustersClaim: identifier.optional(),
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
  clientId: identifier,
  scopes: withDefault(
    names.refine((scopes) => scopes.includes('openid'), 'must include openid'),
    ['openid', 'profile', 'email'],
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
  ),
  bearer: withDefault(keyword('access_token', 'id_token'), 'access_token'),
});

export const signInSchema = z
  .strictObject({
    issuer: z
      .string()
      .refine(isSecureUrl, 'must be an https URL, or an http URL on loopback')
      .refine(
        (issuer) => !/[?#]|^[^/]*\/\/[^/]*@|\/\.well-known\//.test(issuer),
        'must be the "iss" of the tokens, with no credentials, query or /.well-known/ path',
      ),
    audience: oneOrMore,
    algorithms: withDefault(z.array(z.enum(ALGORITHMS)).min(1), [...ALGORITHMS]),
    actorClaim: withDefault(identifier, 'sub'),
    console: optional(consoleSchema),
    rules: z.array(ruleSchema).min(1, 'must have a rule, or nobody gets in').max(MAX_RULES),
  })
  .superRefine(({ audience, console }, context) => {
    if (console?.bearer !== 'id_token' || audience.includes(console.clientId)) return;
    const message = `must include "${console.clientId}", which is the audience of the console's ID tokens`;
    context.addIssue({ code: 'custom', path: ['audience'], message });
  });

/** The OpenID Connect provider, and what its claims grant. */
export type SignIn = z.output<typeof signInSchema>;
export type SignInRule = SignIn['rules'][number];
