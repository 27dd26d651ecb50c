import { v4 as uuid } from 'uuid';
import { badInput } from './error.js';
import { linkTypeMap } from './generated/link-type-map.js';
import { KEYED, SAFE_TO_REPEAT } from './generated/mutations.js';
import { generateGraphqlOperation, type Fields } from './generated/operation.js';
import compressedTypes from './generated/type-map.js';
import type { LinkedTypeMap } from './generated/types.js';

export interface Operation {
  readonly query: string;
  readonly variables?: object;
  readonly operationName?: string;
}

export interface Call {
  readonly operation: Operation;
  /** Sending it twice has the effect of sending it once. */
  readonly repeatable: boolean;
  readonly idempotencyKey?: string;
}

const ROOTS = { query: 'Query', mutation: 'Mutation', subscription: 'Subscription' } as const;

/** A second `execute` starts nothing new, and a second extension only counts from a later now. */
const REPEATABLE = [...SAFE_TO_REPEAT, 'execute', 'extendReservation'];

let types: LinkedTypeMap | undefined;

export function operationOf(kind: keyof typeof ROOTS, selection: object): Operation {
  types ??= linkTypeMap(compressedTypes as never);
  try {
    return generateGraphqlOperation(kind, types[ROOTS[kind]]!, selection as Fields);
  } catch (error) {
    throw badInput('selection', (error as Error).message);
  }
}

type KeyedField = { __args?: { input?: { idempotencyKey?: string | null } } };

/** Gives a placement or a plan a key when it has none. */
export function mutationOf(selection: object): Call {
  const fields = Object.entries(selection).filter(([name, on]) => on && !name.startsWith('__'));
  // Two mutations may each be safe to repeat while the pair is not.
  const [name, field] = (fields.length === 1 ? fields[0]! : ['', {}]) as [string, KeyedField];
  const input = field.__args?.input;
  if (!KEYED.includes(name) || !input) {
    return { operation: operationOf('mutation', selection), repeatable: REPEATABLE.includes(name) };
  }
  const idempotencyKey = input.idempotencyKey ?? uuid();
  const keyed = { ...field, __args: { ...field.__args, input: { ...input, idempotencyKey } } };
  const operation = operationOf('mutation', { ...selection, [name]: keyed });
  return { operation, repeatable: true, idempotencyKey };
}
