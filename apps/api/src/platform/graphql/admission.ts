// Holds each transport's operations to the limits, before GraphQL parses or validates them.
import type { FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import type { Context } from 'graphql-ws';
import { overloaded } from '../errors.js';
import { nextTurn } from '../pace.js';
import { checkLimits, type CostCheck, type SentOperation } from './query-limits.js';

const MAX_OPERATIONS_PER_SOCKET = 100;
const LONG_QUERY = 4096;

function operationInUrl(url: string): SentOperation {
  const { variables, ...sent } = Object.fromEntries(new URL(url, 'http://berth').searchParams);
  try {
    return { ...sent, variables: JSON.parse(variables || '{}') };
  } catch {
    // Apollo refuses it, and says why.
    return {};
  }
}

/** Reading such a query takes some milliseconds at each stage, so each stage waits for a turn. */
export const isLong = (query: unknown) => typeof query === 'string' && query.length > LONG_QUERY;

export async function admitRequest(request: FastifyRequest): Promise<CostCheck | undefined> {
  const { method, url, body, principal } = request;
  const sent: SentOperation = method === 'POST' ? (body ?? {}) : operationInUrl(url);
  if (isLong(sent.query)) await nextTurn(principal.key);
  try {
    return checkLimits(sent);
  } catch (error) {
    if (error instanceof GraphQLError) error.extensions['http'] = { status: 400 };
    throw error;
  }
}

export function requireRoomOnSocket(socket: Context): void {
  // The count already includes this operation.
  if (Object.keys(socket.subscriptions).length <= MAX_OPERATIONS_PER_SOCKET) return;
  throw overloaded(
    `${MAX_OPERATIONS_PER_SOCKET} operations are already open on this socket; complete some.`,
  );
}
