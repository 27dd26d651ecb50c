// Every decision has a policy, and nearly always the same, so it is stored once and named by its hash.
import { isDeepStrictEqual } from 'node:util';
import type { Policy } from '@berth/engine';
import { stringify } from 'safe-stable-stringify';
import { sha256 } from '../../platform/hash.js';
import type { SettingChange } from '../events.js';
import type { Sql } from '../postgres/sql.js';

const hashes = new WeakMap<Policy, string>();

export function policyHashOf(policy: Policy): string {
  if (!hashes.has(policy)) hashes.set(policy, sha256(stringify(policy)));
  return hashes.get(policy)!;
}

const isSection = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function changesBetween(from: unknown, to: unknown, setting = ''): SettingChange[] {
  if (!isSection(from) || !isSection(to))
    return isDeepStrictEqual(from, to) ? [] : [{ setting, from: from ?? null, to: to ?? null }];
  return [...new Set([...Object.keys(from), ...Object.keys(to)])]
    .sort()
    .flatMap((key) =>
      changesBetween(from[key], to[key], setting === '' ? key : `${setting}.${key}`),
    );
}

/** Stores a policy, and returns how it differs from the one with `previousHash`. */
export async function savePolicy(
  sql: Sql,
  policy: Policy,
  previousHash: string | null,
): Promise<SettingChange[]> {
  const text = stringify(policy);
  await sql('INSERT INTO policies (hash, policy) VALUES ($1, $2) ON CONFLICT DO NOTHING', [
    policyHashOf(policy),
    text,
  ]);
  const [previous] = await sql<{ policy: Policy }>('SELECT policy FROM policies WHERE hash = $1', [
    previousHash,
  ]);
  return previous ? changesBetween(previous.policy, JSON.parse(text)) : [];
}

/** Loads policies by their hashes. One that is missing or has been altered is left out. */
export async function loadPolicies(
  sql: Sql,
  wanted: Iterable<string>,
): Promise<Map<string, Policy>> {
  const rows = await sql<{ hash: string; text: string }>(
    'SELECT hash, policy::text AS text FROM policies WHERE hash = ANY($1)',
    [[...new Set(wanted)]],
  );
  return new Map(
    rows
      .filter(({ hash, text }) => sha256(text) === hash)
      .map(({ hash, text }) => [hash, JSON.parse(text) as Policy]),
  );
}

export function requirePolicy(policies: ReadonlyMap<string, Policy>, hash: string): Policy {
  const policy = policies.get(hash);
  if (policy) return policy;
  throw new Error(`The policy ${hash} is missing from the database, or has been altered`);
}
