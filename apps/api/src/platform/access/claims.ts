// Turns the claims of a verified JWT into a principal, by the rules of the configuration.
import type { SignIn, SignInRule } from '@berth/host';
import { BerthError, fields } from '@berth/sdk';
import type { JWTPayload } from 'jose';
import { ACCOUNT_PREFIX, type Grant, type Principal } from './principal.js';

const MAX_QUOTED_LENGTH = 200;

const isName = (value: string) => fields.identifier.safeParse(value).success;

const own = (holder: unknown, key: string): unknown =>
  typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key)
    ? Reflect.get(holder, key)
    : undefined;

/** A claim's values as text. A name that is no claim of its own is a path, such as `realm_access.roles`. */
function valuesOf(claims: JWTPayload, name: string): string[] {
  // Many providers let people type in any address.
  if (name === 'email' && String(claims['email_verified']) !== 'true') return [];
  const value = own(claims, name) ?? name.split('.').reduce(own, claims);
  if (typeof value === 'string' && (name === 'scope' || name === 'scp')) return value.split(' ');
  return [value]
    .flat()
    .filter((one) => ['string', 'boolean'].includes(typeof one) || Number.isSafeInteger(one))
    .map(String);
}

/** Shows people their own claims, and never the values that the rules ask for. */
function quote(claims: JWTPayload, name: string): string {
  const values = valuesOf(claims, name);
  if (values.length === 0)
    return `"${name}" is ${name === 'email' && claims['email'] ? 'not verified' : 'missing'}`;
  const text = JSON.stringify(values.length === 1 ? values[0] : values);
  return `"${name}" is ${text.slice(0, MAX_QUOTED_LENGTH)}${text.length > MAX_QUOTED_LENGTH ? '…' : ''}`;
}

function matches(claims: JWTPayload, rule: SignInRule): boolean {
  return Object.entries(rule.claims).every(([name, wanted]) =>
    valuesOf(claims, name).some((value) => wanted.includes(value)),
  );
}

const noAccess = (who: string, why: string) =>
  new BerthError('FORBIDDEN', `${who} has no access to Berth: ${why}. Ask an admin.`);

/** The first rule that matches decides. If it lacks a claim, no later rule is tried, since that might grant more. */
function grantOf(claims: JWTPayload, rules: readonly SignInRule[], who: string): Grant {
  const rule = rules.find((one) => matches(claims, one));
  if (!rule) {
    const names = new Set(rules.flatMap((one) => Object.keys(one.claims)));
    const found = [...names].map((name) => quote(claims, name)).join(', ');
    throw noAccess(who, `no rule in signIn.rules matches its claims, where ${found}`);
  }
  const read = (name: string, what: string, most = Infinity) => {
    const values = valuesOf(claims, name);
    if (values.length > 0 && values.length <= most && values.every(isName)) return values;
    throw noAccess(who, `a claim must name ${what}, and ${quote(claims, name)}`);
  };
  const { role, tenant = null, tenantClaim, clusterIds = null, clustersClaim } = rule;
  return {
    role,
    tenant: tenantClaim ? read(tenantClaim, 'its one tenant', 1)[0]! : tenant,
    clusterIds: clustersClaim ? read(clustersClaim, 'its clusters').toSorted() : clusterIds,
  };
}

export function principalOf(claims: JWTPayload, { actorClaim, rules }: SignIn): Principal {
  const [id = '', ...others] = valuesOf(claims, actorClaim);
  const name = ACCOUNT_PREFIX + id;
  if (others.length > 0 || !isName(id) || !isName(name))
    throw noAccess(
      'The account',
      `a claim must name it in the audit log, and ${quote(claims, actorClaim)}`,
    );
  const given = ['name', 'preferred_username', 'email'].flatMap((one) => valuesOf(claims, one));
  return {
    kind: 'ACCOUNT',
    key: `account:${claims.iss} ${claims.sub}`,
    name,
    displayName: given.find(isName) ?? id,
    expiresAt: new Date(claims.exp! * 1000),
    ...grantOf(claims, rules, `The account "${name}"`),
  };
}
