import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from '@berth/api';
import { startLocalPostgres, type LocalPostgres } from '@berth/local-postgres';
import { messageOf } from '@berth/sdk';
import { keepGeneratedToken, keepOutOfGit, tokenFileIn } from '../admin-token.js';
import { reachableUrl } from '../client/target.js';
import { EXIT_ERROR } from '../exit-codes.js';
import { print, printNote } from '../output.js';
import { formatBanner } from './banner.js';
import { resetDemos } from './demo-reset.js';
import { DEMO_STARTERS, type Demo } from './demo.js';
import { LiveSetup } from './live-setup.js';
import type { ServeSettings } from './settings.js';

/** For the requests that were on their way when the signal came. */
const NOTICE_MS = 1000;
const BACKENDS_CLOSE_MS = 2000;
const EXIT_MS = 1000;

/** What has been started so far. */
interface Parts {
  readonly demos: Demo[];
  setup?: LiveSetup;
  postgres?: LocalPostgres;
  server?: Server;
}

async function start(parts: Parts, settings: ServeSettings): Promise<string> {
  const { configPath, dataDir, host, port, tls, pathPrefix, logLevel } = settings;
  // The demos live in this process, so a bad configuration still leaves nothing behind.
  if (settings.demo) for (const startDemo of DEMO_STARTERS) parts.demos.push(await startDemo());
  const extraClusters = parts.demos.map(({ cluster }) => cluster);
  parts.setup = await LiveSetup.load({ configPath, extraClusters });
  const setup = parts.setup.current;

  const { startServer } = await import('@berth/api');
  const databaseUrl =
    settings.databaseUrl ?? (parts.postgres = await startLocalPostgres({ dataDir })).url;
  const adminToken = settings.adminToken ?? (await keepGeneratedToken(dataDir));
  parts.server = await startServer({
    setup,
    databaseUrl,
    adminToken,
    dataDir,
    host,
    port,
    tls,
    pathPrefix,
    logLevel,
  }).finally(() => keepOutOfGit(dataDir));
  const { log } = parts.server;
  parts.postgres?.keepRunning((failure) => {
    if (failure)
      log.error(
        { problem: messageOf(failure) },
        'The private Postgres has died, and does not start',
      );
    else log.warn('The private Postgres had died, and was started again');
  });

  if (settings.demo) await resetDemos(parts.server, adminToken);

  const tokenFile = settings.adminToken === undefined ? tokenFileIn(dataDir) : undefined;
  // Anything but a terminal may be a log, which gets the token only when it guards a mere demo.
  const isMereDemo = settings.demo && configPath === undefined && parts.postgres !== undefined;
  const showsToken = tokenFile !== undefined && (process.stdout.isTTY || isMereDemo);
  return formatBanner({
    url: parts.server.url,
    ownUrl: reachableUrl(parts.server.url),
    configPath: setup.configPath,
    clusterIds: setup.clusters.map(({ id }) => id),
    dataDir: parts.postgres || tokenFile ? dataDir : undefined,
    privateDatabase: parts.postgres !== undefined,
    tokenFile,
    shownToken: showsToken ? adminToken : undefined,
    demo: settings.demo,
  });
}

/** Each part goes before those that it uses, and one that fails does not keep the rest running. */
async function close({ server, setup, demos, postgres }: Parts): Promise<void> {
  const steps = {
    'the server': () => server?.close({ noticeMs: NOTICE_MS }),
    'the backends': () =>
      Promise.race([setup?.close(), sleep(BACKENDS_CLOSE_MS, undefined, { ref: false })]),
    'the demos': () => Promise.all(demos.map((demo) => demo.close())),
    Postgres: () => postgres?.stop(),
  };
  for (const [part, step] of Object.entries(steps)) {
    try {
      await step();
    } catch (error) {
      printNote(`error: Cannot stop ${part}: ${messageOf(error)}`);
      process.exitCode = EXIT_ERROR;
    }
  }
}

/** Serves until SIGINT or SIGTERM, and reloads on SIGHUP. One that comes during the start takes effect after it. */
export async function serve(settings: ServeSettings): Promise<void> {
  // The listeners stay: under npm, one Ctrl-C arrives twice.
  const stopAsked = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const parts: Parts = { demos: [] };
  const started = start(parts, settings);
  let serving = true;
  process.on(
    'SIGHUP',
    () =>
      void started.then(
        () => serving && parts.setup!.reload(parts.server!),
        () => {},
      ),
  );
  try {
    print(await started);
    await stopAsked;
  } finally {
    serving = false;
    await close(parts);
    // A plugin's timer, or a socket to a silent peer, must not keep the process.
    setTimeout(() => process.exit(), EXIT_MS).unref();
  }
}
