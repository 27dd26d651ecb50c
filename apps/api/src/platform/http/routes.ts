import { join } from 'node:path';
import { consoleRoot, consoleSections } from '@berth/console';
import { explorerRoot } from '@berth/explorer';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Authenticator } from '../access/authenticator.js';
import { GRAPHQL_PATH } from '../graphql/schema.js';

const EXPLORER_PATH = '/graphiql';
const EXPLORER_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'";
const CONSOLE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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

function sendPolicy(scope: FastifyInstance, policy: string): void {
  scope.addHook('onSend', async (_, reply) => {
    reply
      .header('content-security-policy', policy)
      .header('x-content-type-options', 'nosniff')
      .header('referrer-policy', 'no-referrer');
  });
}

/** Only its own addresses get the page, so a mistyped API path is still a 404. */
async function serveConsole(scope: FastifyInstance): Promise<void> {
  sendPolicy(scope, CONSOLE_POLICY);
  await scope.register(fastifyStatic, {
    root: join(consoleRoot, 'assets'),
    prefix: '/assets/',
    maxAge: '1y',
    immutable: true,
  });
  for (const path of ['/', ...consoleSections.flatMap((section) => [section, `${section}/*`])]) {
    scope.get(path, (_, reply) =>
      reply
        .header('cache-control', 'no-cache')
        .sendFile('index.html', consoleRoot, { cacheControl: false }),
    );
  }
}

/** Serves GraphiQL and the console. Their files are public; what they show, they ask for with a token. */
export async function servePages(fastify: FastifyInstance): Promise<void> {
  await fastify.register(serveConsole);
  await fastify.register(async (scope) => {
    sendPolicy(scope, EXPLORER_POLICY);
    await scope.register(fastifyStatic, {
      root: explorerRoot,
      prefix: EXPLORER_PATH,
      redirect: true,
    });
  });
}
