import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import type { Setup } from '@berth/host';
import { messageOf } from '@berth/sdk';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { destination, pino, type DestinationStream } from 'pino';
import { Authenticator } from './access/authenticator.js';
import { AppModule } from './app.module.js';
import { Clock } from './database/clock.js';
import { openDatabase } from './database/data-source.js';
import { Database } from './database/database.js';
import { readBodies } from './http/bodies.js';
import { requireToken, servePages } from './http/routes.js';
import { requestIdOf, sendRequestIds } from './monitoring/request-id.js';
import { Runtime } from './runtime.js';

export interface ServerOptions {
  /** The caller closes it, after the server. */
  readonly setup: Setup;
  readonly databaseUrl: string;
  readonly adminToken: string;
  readonly host: string;
  /** 0 for any that is free. */
  readonly port: number;
  /** One of pino's levels. */
  readonly logLevel?: string;
  /** Left out, standard error. */
  readonly logStream?: DestinationStream;
  /** Added to Postgres's time, for tests that cannot wait for it to pass. */
  readonly skippedMs?: () => number;
}

export interface Server {
  /** Without a path, such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** Goes on with another configuration. Work in progress may use the old one for some minutes more. */
  reload(setup: Setup): Promise<void>;
  /** Lets the requests in progress finish. */
  close(): Promise<void>;
}

async function listen(app: NestFastifyApplication, host: string, port: number): Promise<string> {
  try {
    await app.listen(port, host);
  } catch (error) {
    throw new Error(
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Set another HOST or PORT.`,
    );
  }
  const bound = app.getHttpServer().address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}`;
}

/** Migrates the database, starts polling and serves the API. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { setup, adminToken, logLevel = 'info', skippedMs = () => 0 } = options;
  const log = pino({ level: logLevel }, options.logStream ?? destination(process.stderr.fd));
  const dataSource = await openDatabase(options.databaseUrl);

  let app: NestFastifyApplication | undefined;
  let clock: Clock | undefined;
  const close = async () => {
    await (app ? app.close() : dataSource.destroy());
    clock?.stop();
  };
  try {
    clock = await Clock.start(new Database(dataSource).sql);
    const now = () => clock!.now() + skippedMs();
    const adapter = new FastifyAdapter({ genReqId: requestIdOf });
    const runtime = new Runtime(setup, options.databaseUrl, adminToken, log, now);
    const module = AppModule.with(runtime, dataSource);
    app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
      logger: false,
      abortOnError: false,
      bodyParser: false,
    });
    sendRequestIds(adapter.getInstance());
    requireToken(adapter.getInstance(), app.get(Authenticator));
    readBodies(adapter.getInstance());
    await servePages(adapter.getInstance());
    await app.init();
    const url = await listen(app, options.host, options.port);
    return { url, reload: (next) => runtime.reload(next), close };
  } catch (error) {
    await close();
    throw error;
  }
}
