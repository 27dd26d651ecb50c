import { BerthError, parseInput, type z } from '@berth/sdk';
import { stringify } from 'safe-stable-stringify';
import type { ClusterTransaction } from '../store/cluster-transaction.js';
import type { Decision } from '../store/decision-record.js';
import type { IdempotencyKey } from '../store/decision-table.js';

interface Keyed {
  readonly tenant?: string;
  readonly idempotencyKey?: string;
}

export function keyOf({ tenant, idempotencyKey }: Keyed): IdempotencyKey | undefined {
  return idempotencyKey === undefined ? undefined : { tenant: tenant ?? null, idempotencyKey };
}

/**
 * The decision that this request repeats, if any. It compares what the two requests mean, so that
 * key order and spelt-out defaults make no difference.
 */
export function firstDecision<Input extends Keyed>(
  transaction: Pick<ClusterTransaction, 'decisionFor'>,
  kind: Decision['kind'],
  schema: z.ZodType<Input>,
  input: Input,
): Decision | undefined {
  const key = keyOf(input);
  const first = key && transaction.decisionFor(key);
  if (!first) return undefined;
  if (first.kind === kind && stringify(parseInput(schema, first.request)) === stringify(input))
    return first;
  const message = `idempotencyKey: "${key.idempotencyKey}" was first used with other input; send that input again, or use a new key`;
  throw new BerthError('IDEMPOTENCY_CONFLICT', message, 'idempotencyKey');
}
