import { readFileSync } from 'node:fs';

import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';

import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { FastifyRequest } from 'fastify';

import type { Authenticator } from '../access/authenticator.js';
import type { Runtime } from '../runtime.js';
import type { RequestContext } from './context.js';
import { formatError } from './errors.js';
import { scalars } from './scalars.js';
import { subscriptionOptions } from './subscriptions.js';

export const GRAPHQL_PATH = '/graphql';

export function graphqlOptions({ log }: Runtime, authenticator: Authenticator): ApolloDriverConfig {
  return {
    path: GRAPHQL_PATH,
    typeDefs: readFileSync(new URL('../../schema.graphql', import.meta.url), 'utf8'),
    resolvers: scalars,
    context: ({ id, principal, headers }: FastifyRequest): RequestContext => ({
      principal,
      authorization: headers.authorization,
      requestId: id,
    }),
    subscriptions: { 'graphql-ws': subscriptionOptions(GRAPHQL_PATH, authenticator, log) },
    // It needs a token like any other query.
    introspection: true,
    // Nest's own loads from a CDN.
    graphiql: false,
    // A browser never adds a bearer token by itself, so there is no request to forge.
    csrfPrevention: false,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    autoTransformHttpErrors: false,
    logger: log,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
    formatError: (formatted, error) => formatError(formatted, error, log),
  };
}
