import { getOperationAST } from 'graphql';
import { LRUCache } from 'lru-cache';
import { parseBounded, type BoundedQuery } from './bounded-query.js';
import { costOf } from './cost.js';
import { requireWithin } from './limit-error.js';

const MAX_COST = 2_000_000;
const MAX_CACHED_CHARACTERS = 512 * 1024;

/** As a client sent it: any part may be missing or of the wrong type. */
export interface SentOperation {
  readonly query?: unknown;
  readonly operationName?: unknown;
  readonly variables?: unknown;
}

interface CachedQuery extends BoundedQuery {
  /** The operation and the variables that the last accepted request's cost depended on. */
  passed?: { operationName: string | undefined; sizes: Map<string, unknown> };
}

const cache = new LRUCache<string, CachedQuery>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: (_, text) => text.length,
  memoMethod: (text) => parseBounded(text),
});

/** Prices the operation for a cluster of this many nodes, and throws if it is past the limit. */
export type CostCheck = (nodeCount: number) => void;

/** All that a cost can depend on: a number, a list's length, or an input's count of workloads. */
function sizeOf(value: unknown): number | null {
  if (typeof value === 'number') return value;
  const list = Array.isArray(value) ? value : (Object(value) as { workloads?: unknown }).workloads;
  return Array.isArray(list) ? list.length : null;
}

/** Throws a `GraphQLError` for an operation past a limit. One that is malformed is left to GraphQL. */
export function checkLimits(sent: SentOperation): CostCheck | undefined {
  if (typeof sent.query !== 'string' || sent.query === '') return undefined;
  const query = cache.memo(sent.query);
  const operationName = typeof sent.operationName === 'string' ? sent.operationName : undefined;
  const variables = Object(sent.variables) as Record<string, unknown>;
  const sizeIn = (name: string) =>
    Object.hasOwn(variables, name) ? sizeOf(variables[name]) : undefined;

  const { passed } = query;
  if (passed && passed.operationName === operationName) {
    if ([...passed.sizes].every(([name, size]) => sizeIn(name) === size)) return undefined;
  }
  const operation = getOperationAST(query.document, operationName);
  if (!operation) return undefined;
  const sizes = new Map<string, unknown>();
  const costOn = (nodeCount?: number) =>
    costOf(query, operation, (name) => sizes.set(name, sizeIn(name)).get(name), nodeCount);
  if (costOn() <= MAX_COST) {
    query.passed = { operationName, sizes };
    return undefined;
  }
  // Clients ask for all candidates with a large `first`, which is cheap on a small cluster.
  const check: CostCheck = (nodeCount) => requireWithin('cost', MAX_COST, costOn(nodeCount));
  check(1);
  return check;
}
