// Holds each transport's operations to the limits, before GraphQL parses or validates them.
import type { FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import type { Context } from 'graphql-ws';
import { checkLimits, type SentOperation } from './query-limits.js';

const MAX_OPERATIONS_PER_SOCKET = 100;

function operationInUrl(url: string): SentOperation {
  const { variables, ...sent } = Object.fromEntries(new URL(url, 'http://berth').searchParams);
  try {
    return { ...sent, variables: JSON.parse(variables || '{}') };
  } catch {
    // Apollo refuses it, and says why.
    return {};
  }
}

export function admitRequest({ method, url, body }: FastifyRequest): void {
  try {
    checkLimits(method === 'POST' ? (body ?? {}) : operationInUrl(url));
  } catch (error) {
    if (error instanceof GraphQLError) error.extensions['http'] = { status: 400 };
    throw error;
  }
}

/** The errors to answer a socket's operation with, or undefined when it may go on. */
export function refusalOnSocket(socket: Context, sent: SentOperation): GraphQLError[] | undefined {
  // The count already includes this operation.
  if (Object.keys(socket.subscriptions).length > MAX_OPERATIONS_PER_SOCKET) {
    const message = `${MAX_OPERATIONS_PER_SOCKET} operations are already open on this socket; complete some.`;
    return [new GraphQLError(message, { extensions: { code: 'OVERLOADED', retryable: true } })];
  }
  try {
    checkLimits(sent);
    return undefined;
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    return [error];
  }
}
