import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { Server as TlsServer } from 'node:tls';
import type { Setup } from '@berth/host';
import { messageOf } from '@berth/sdk';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { destination, pino, type DestinationStream, type Logger } from 'pino';
import { AppModule } from './app.module.js';
import { OwnReplica } from './features/replicas/own-replica.js';
import { Authenticator } from './platform/access/authenticator.js';
import { startClock } from './platform/clock.js';
import { GRAPHQL_PATH } from './platform/graphql/schema.js';
import { sendLongReplies } from './platform/graphql/http-replies.js';
import { readBodies } from './platform/http/bodies.js';
import { followRenewals } from './platform/http/certificate-renewal.js';
import { hostFor, readCertificate, type TlsFiles } from './platform/http/certificate.js';
import { Drain } from './platform/http/drain.js';
import { stripPathPrefix } from './platform/http/path-prefix.js';
import { requestIdOf, sendRequestIds } from './platform/http/request-id.js';
import { requireToken, servePages } from './platform/http/routes.js';
import { Runtime } from './platform/runtime.js';
import { within } from './platform/within.js';
import { openDatabase } from './store/postgres/data-source.js';
import { readTime } from './store/postgres/database-time.js';
import { Database } from './store/postgres/database.js';

/** With the last step, a stop stays under the 30 s after which Kubernetes kills. */
const DRAIN_MS = 20_000;
const DISCONNECT_MS = 3000;

export interface ServerOptions {
  /** The caller closes it, after the server. */
  readonly setup: Setup;
  readonly databaseUrl: string;
  readonly adminToken: string;
  /** Where it keeps the logs' heads, to notice a restore while it was stopped. Left out, it keeps none. */
  readonly dataDir?: string;
  readonly host: string;
  /** 0 for any that is free. */
  readonly port: number;
  /** Left out, it serves plain HTTP. */
  readonly tls?: TlsFiles;
  /** Such as `/berth`, with no slash at its end. Left out, none. */
  readonly pathPrefix?: string;
  /** One of pino's levels. */
  readonly logLevel?: string;
  /** Left out, standard error. */
  readonly logStream?: DestinationStream;
  /** Added to Postgres's time, for tests that cannot wait for it to pass. */
  readonly skippedMs?: () => number;
}

export interface Server {
  /** With the path prefix, if any, such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** Posts to GraphQL within the process, which needs no trust in the server's certificate. */
  readonly fetch: typeof fetch;
  readonly log: Logger;
  /**
   * Goes on with another configuration. Work in progress may use the old one for some minutes more.
   * Give it a setup that is still loading, and `Query.replicas` shows a failure to load too.
   */
  reload(setup: Setup | Promise<Setup>): Promise<void>;
  /** Hands its leases back and answers the requests in progress. It takes at most 24 s. */
  close(options?: CloseOptions): Promise<void>;
}

export interface CloseOptions {
  /** For this long it is no longer ready, and still takes requests. Default 0. */
  readonly noticeMs?: number;
  /** Requests that are still open after this get a retryable error. Default 20 s. */
  readonly drainMs?: number;
}

async function listen(app: NestFastifyApplication, host: string, port: number): Promise<number> {
  try {
    await app.listen(port, host);
  } catch (error) {
    throw new Error(
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Set another HOST or PORT.`,
    );
  }
  return (app.getHttpServer().address() as AddressInfo).port;
}

function fetchWithin(adapter: FastifyAdapter): typeof fetch {
  return async (_url, { headers, body } = {}) => {
    const reply = await adapter.inject({
      method: 'POST',
      url: GRAPHQL_PATH,
      headers: Object.fromEntries(new Headers(headers)),
      payload: body as string,
    });
    return new Response(reply.body, { status: reply.statusCode });
  };
}

/** Migrates the database, starts polling and serves the API. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const {
    setup,
    adminToken,
    tls,
    pathPrefix = '',
    logLevel = 'info',
    skippedMs = () => 0,
  } = options;
  const log = pino({ level: logLevel }, options.logStream ?? destination(process.stderr.fd));
  const certificate = tls && (await readCertificate(tls));
  const dataSource = await openDatabase(options.databaseUrl);

  let app: NestFastifyApplication | undefined;
  let clock: Awaited<ReturnType<typeof startClock>> | undefined;
  let drain: Drain | undefined;
  const now = () => clock!.now() + skippedMs();
  const runtime = new Runtime(setup, options.databaseUrl, adminToken, log, now, options.dataDir);
  const close = async ({ noticeMs = 0, drainMs = DRAIN_MS }: CloseOptions = {}) => {
    const [, cutShort] = await Promise.all([
      within(drainMs, runtime.shutdown.begin()),
      drain?.run(noticeMs, drainMs),
    ]);
    if (cutShort) log.warn({ requests: cutShort }, 'Requests were cut short by the stop');
    runtime.shutdown.cutOffBackends();
    clock?.stop();
    // A connection to a Postgres that has gone silent would take far longer to give up.
    await within(DISCONNECT_MS, app ? app.close() : dataSource.destroy());
  };
  try {
    const { sql } = new Database(dataSource);
    clock = await startClock(() => readTime(sql));
    // Connections are closed by force only once every request has its answer.
    const adapter = new FastifyAdapter({
      genReqId: requestIdOf,
      forceCloseConnections: true,
      ...(certificate && { https: certificate.pem }),
    });
    const module = AppModule.with(runtime, dataSource);
    app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
      logger: false,
      abortOnError: false,
      bodyParser: false,
    });
    const listener = app.getHttpServer();
    stripPathPrefix(listener, pathPrefix);
    const renew =
      certificate && followRenewals(listener as unknown as TlsServer, tls, certificate, runtime);
    sendRequestIds(adapter.getInstance());
    drain = new Drain(adapter.getInstance());
    requireToken(adapter.getInstance(), app.get(Authenticator));
    readBodies(adapter.getInstance());
    sendLongReplies(adapter.getInstance());
    await servePages(adapter.getInstance(), app.get(Authenticator), pathPrefix);
    await app.init();
    const port = await listen(app, options.host, options.port);
    const host = certificate ? hostFor(certificate, options.host) : options.host;
    const url = `${tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${port}${pathPrefix}`;
    const replica = app.get(OwnReplica);
    const reload: Server['reload'] = (next) =>
      replica.track(async () => {
        await runtime.reload(await next);
        // A bad certificate must not hold back a configuration that may be shutting someone out.
        const problem = await renew?.();
        return (
          problem &&
          `The new configuration is in force, but the old TLS certificate stays. ${problem}`
        );
      });
    return { url, fetch: fetchWithin(adapter), log, reload, close };
  } catch (error) {
    await close();
    throw error;
  }
}
