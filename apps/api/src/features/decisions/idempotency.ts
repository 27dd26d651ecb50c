import { BerthError, parseInput, type z } from '@berth/sdk';
import { stringify } from 'safe-stable-stringify';
import { canSee, type Principal } from '../../platform/access/principal.js';
import type { Decision } from '../../store/decision-record.js';
import type { IdempotencyKey } from '../../store/repositories/decisions.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';

interface Keyed {
  readonly tenant?: string;
  readonly idempotencyKey?: string;
}

export function keyOf({ tenant, idempotencyKey }: Keyed): IdempotencyKey | undefined {
  return idempotencyKey === undefined ? undefined : { tenant: tenant ?? null, idempotencyKey };
}

/**
 * The decision that this request repeats, if any. It compares what the two requests mean, so that
 * key order and spelt-out defaults make no difference. A key that was used in a cluster that the
 * token does not see counts as unused, since a conflict would tell of that cluster.
 */
export function firstDecision<Kind extends Decision['kind'], Input extends Keyed>(
  transaction: Pick<ClusterTransaction, 'decisionsFor'>,
  principal: Principal,
  kind: Kind,
  schema: z.ZodType<Input>,
  input: Input,
) {
  const key = keyOf(input);
  if (!key) return undefined;
  const earlier = transaction
    .decisionsFor(key)
    .filter(({ clusterId }) => canSee(principal, clusterId));
  const first = earlier.find(
    (decision): decision is Decision & { kind: Kind } =>
      decision.kind === kind &&
      stringify(parseInput(schema, decision.request)) === stringify(input),
  );
  if (first || earlier.length === 0) return first;
  const message = `idempotencyKey: "${key.idempotencyKey}" was first used with other input; send that input again, or use a new key`;
  throw new BerthError('IDEMPOTENCY_CONFLICT', message, 'idempotencyKey');
}
