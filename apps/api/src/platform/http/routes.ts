import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { consolePages, consoleRoot, consoleSections } from '@berth/console';
import { explorerRoot } from '@berth/explorer';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Authenticator } from '../access/authenticator.js';
import { GRAPHQL_PATH } from '../graphql/schema.js';
import { signInSources } from './sign-in-settings.js';

const EXPLORER_PATH = '/graphiql';
const EXPLORER_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'";
const CONSOLE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Checks the token before the body is read, so that a stranger cannot make Berth parse anything. */
export function requireToken(fastify: FastifyInstance, authenticator: Authenticator): void {
  fastify.decorateRequest('principal');
  fastify.addHook('onRequest', async (request, reply) => {
    if (request.routeOptions.url !== GRAPHQL_PATH) return undefined;
    const { accept, authorization } = request.headers;
    if (request.method === 'GET' && authorization === undefined && accept?.includes('text/html')) {
      return reply.redirect(`.${EXPLORER_PATH}/`);
    }
    request.principal = await authenticator.admit(authorization);
    return undefined;
  });
}

function sendPolicy(scope: FastifyInstance, policy: string, authenticator: Authenticator): void {
  scope.addHook('onSend', async (_, reply) => {
    const isAsset = /css|javascript|image/.test(String(reply.getHeader('content-type')));
    const sources = ["'self'", ...(isAsset ? [] : await signInSources(authenticator))];
    reply
      .header('content-security-policy', `${policy}; connect-src ${sources.join(' ')}`)
      .header('x-content-type-options', 'nosniff')
      .header('referrer-policy', 'no-referrer');
  });
}

/** Only its own addresses get the page, so a mistyped API path is still a 404. */
async function serveConsole(scope: FastifyInstance, pathPrefix: string): Promise<void> {
  await scope.register(fastifyStatic, {
    root: join(consoleRoot, 'assets'),
    prefix: '/assets/',
    maxAge: '1y',
    immutable: true,
  });
  // The page is served at any depth, so its links cannot stay relative.
  const built = await readFile(join(consoleRoot, 'index.html'), 'utf8');
  const page = built.replaceAll('"./assets/', `"${pathPrefix}/assets/`);
  const sections = consoleSections.flatMap((section) => [section, `${section}/*`]);
  for (const path of [...consolePages, ...sections]) {
    scope.get(path, (_, reply) =>
      reply.header('cache-control', 'no-cache').type('text/html; charset=utf-8').send(page),
    );
  }
}

/** Serves GraphiQL and the console. Their files are public; what they show, they ask for with a token. */
export async function servePages(
  fastify: FastifyInstance,
  authenticator: Authenticator,
  pathPrefix: string,
): Promise<void> {
  fastify.get(EXPLORER_PATH, (_, reply) => reply.redirect(`${pathPrefix}${EXPLORER_PATH}/`, 301));
  await fastify.register(async (scope) => {
    sendPolicy(scope, CONSOLE_POLICY, authenticator);
    await serveConsole(scope, pathPrefix);
  });
  await fastify.register(async (scope) => {
    sendPolicy(scope, EXPLORER_POLICY, authenticator);
    await scope.register(fastifyStatic, { root: explorerRoot, prefix: `${EXPLORER_PATH}/` });
  });
}
