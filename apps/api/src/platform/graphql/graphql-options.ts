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
import { replyPlugin } from './http-replies.js';
import { meterSchema } from './metered-schema.js';
import { ReplyBudgets, ReplyMeter } from './reply-meter.js';
import { scalars } from './scalars.js';
import { GRAPHQL_PATH, TYPE_DEFS } from './schema.js';
import { subscriptionOptions } from './subscriptions.js';

export function graphqlOptions({ log }: Runtime, authenticator: Authenticator): ApolloDriverConfig {
  const budgets = new ReplyBudgets();
  return {
    path: GRAPHQL_PATH,
    typeDefs: TYPE_DEFS,
    resolvers: scalars,
    transformSchema: meterSchema,
    context: async (request: FastifyRequest): Promise<RequestContext> => {
      // Apollo has no other hook that can refuse a query before it is parsed.
      const checkCost = await admitRequest(request);
      const { id, principal, headers } = request;
      const reply = (request.meter = new ReplyMeter(budgets, principal.key));
      return { principal, authorization: headers.authorization, requestId: id, reply, checkCost };
    },
    subscriptions: { 'graphql-ws': subscriptionOptions(GRAPHQL_PATH, authenticator, budgets, log) },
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
      replyPlugin(log),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
    formatError: (formatted, error) => formatError(formatted, error, log),
  };
}
