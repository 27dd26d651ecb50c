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

/** Throws a `GraphQLError` for an operation past a limit. One that is malformed is left to GraphQL. */
export function checkLimits(sent: SentOperation): void {
  if (typeof sent.query !== 'string' || sent.query === '') return;
  const query = cache.memo(sent.query);
  const operationName = typeof sent.operationName === 'string' ? sent.operationName : undefined;
  const variables = Object(sent.variables) as Record<string, unknown>;
  const sizeIn = (name: string) => {
    if (!Object.hasOwn(variables, name)) return undefined;
    return typeof variables[name] === 'number' ? variables[name] : null;
  };

  const { passed } = query;
  if (passed && passed.operationName === operationName) {
    if ([...passed.sizes].every(([name, size]) => sizeIn(name) === size)) return;
  }
  const operation = getOperationAST(query.document, operationName);
  if (!operation) return;
  const sizes = new Map<string, unknown>();
  const cost = costOf(query, operation, (name) => sizes.set(name, sizeIn(name)).get(name));
  requireWithin('cost', MAX_COST, cost);
  query.passed = { operationName, sizes };
}
