import { explorerRoot } from '@berth/explorer';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Authenticator } from '../access/authenticator.js';
import { GRAPHQL_PATH } from '../graphql/graphql-options.js';

const EXPLORER_PATH = '/graphiql';
const EXPLORER_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'";

/** Checks the token before the body is read, so that a stranger cannot make Berth parse anything. */
export function requireToken(fastify: FastifyInstance, authenticator: Authenticator): void {
  fastify.decorateRequest('principal');
  fastify.addHook('onRequest', async (request, reply) => {
    if (request.routeOptions.url !== GRAPHQL_PATH) return undefined;
    const { accept, authorization } = request.headers;
    if (request.method === 'GET' && authorization === undefined && accept?.includes('text/html')) {
      return reply.redirect(`.${EXPLORER_PATH}/`);
    }
    request.principal = await authenticator.authenticate(authorization);
    return undefined;
  });
}

/** The page's files are public. What it shows, it asks for with a token. */
export async function serveExplorer(fastify: FastifyInstance): Promise<void> {
  fastify.get('/', (_, reply) => reply.redirect(`.${EXPLORER_PATH}/`));
  await fastify.register(async (scope) => {
    scope.addHook('onSend', async (_, reply) => {
      reply
        .header('content-security-policy', EXPLORER_POLICY)
        .header('x-content-type-options', 'nosniff');
    });
    await scope.register(fastifyStatic, {
      root: explorerRoot,
      prefix: EXPLORER_PATH,
      redirect: true,
    });
  });
}
