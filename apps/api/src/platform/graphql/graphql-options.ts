import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { FastifyRequest } from 'fastify';
import type { Authenticator } from '../access/authenticator.js';
import type { Runtime } from '../runtime.js';
import { admitRequest } from './admission.js';
import type { RequestContext } from './context.js';
import { formatError } from './errors.js';
import { scalars } from './scalars.js';
import { GRAPHQL_PATH, TYPE_DEFS } from './schema.js';
import { subscriptionOptions } from './subscriptions.js';

export function graphqlOptions({ log }: Runtime, authenticator: Authenticator): ApolloDriverConfig {
  return {
    path: GRAPHQL_PATH,
    typeDefs: TYPE_DEFS,
    resolvers: scalars,
    context: (request: FastifyRequest): RequestContext => {
      // Apollo has no other hook that can refuse a query before it is parsed.
      admitRequest(request);
      const { id, principal, headers } = request;
      return { principal, authorization: headers.authorization, requestId: id };
    },
    subscriptions: { 'graphql-ws': subscriptionOptions(GRAPHQL_PATH, authenticator, log) },
    // Introspection needs a token like any other query.
    introspection: true,
    // Nest's GraphiQL loads from a CDN, so Berth serves its own copy.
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
