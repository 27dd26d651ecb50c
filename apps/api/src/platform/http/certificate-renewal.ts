import type { Server } from 'node:tls';
import { messageOf } from '@berth/sdk';
import type { Runtime } from '../runtime.js';
import { SingleFlight } from '../single-flight.js';
import {
  expiryOf,
  lapseOf,
  readCertificate,
  type Certificate,
  type TlsFiles,
} from './certificate.js';

/** The files are polled, since watching them would miss a swapped symlink, as in Kubernetes. */
const LOOK_EVERY_MS = 2000;

/**
 * Takes a new pair on when the files change, and touches no open connection. The function that it returns
 * looks at once, for a reload, and gives the reason if the old pair stays.
 */
export function followRenewals(
  server: Server,
  files: TlsFiles,
  current: Certificate,
  runtime: Runtime,
): () => Promise<string | undefined> {
  const { log } = runtime;
  const looks = new SingleFlight();
  let [lastProblem, reported]: (string | undefined)[] = [];

  async function adopt(): Promise<void> {
    const next = await readCertificate(files, current);
    const lapse = lapseOf(next, runtime.clock());
    if (lapse) throw new Error(lapse);
    if (next === current) return;
    server.setSecureContext(next.pem);
    current = next;
    log.info({ expiresAt: expiryOf(next) }, 'A new TLS certificate is in use');
  }

  async function look(isReload: boolean): Promise<void> {
    const problem = await adopt().then(() => undefined, messageOf);
    // A renewal writes one file before the other, so a problem counts only when it is seen twice.
    const isNews = problem === lastProblem && problem !== reported;
    if (problem !== undefined && (isReload || isNews)) {
      log.error({ problem, expiresAt: expiryOf(current) }, 'The old TLS certificate stays');
      reported = problem;
    }
    if (problem === undefined) reported = undefined;
    lastProblem = problem;
  }

  const timer = setInterval(() => void looks.join(() => look(false)), LOOK_EVERY_MS).unref();
  runtime.shutdown.onBegin(async () => clearInterval(timer));
  return () => looks.anew(() => look(true)).then(() => lastProblem);
}
