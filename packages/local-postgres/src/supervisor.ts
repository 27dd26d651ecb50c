import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from './claims.js';
import type { Cluster } from './cluster.js';
import { runningServer } from './pid-file.js';
import { ensureServer } from './server.js';

const LOOK_MS = 1000;
const RETRY_MS = 5000;

/** Hears of each attempt to start a server that had died. It gets the error if the attempt failed. */
export type RestartListener = (failure?: unknown) => void;

/** Starts the server again whenever it has died, until `stopped`. It may have been adopted, so there is no exit to wait for. */
export async function supervise(
  cluster: Cluster,
  lockDir: string,
  stopped: AbortSignal,
  listener: RestartListener,
): Promise<void> {
  const rest = (ms: number) => sleep(ms, undefined, { ref: false });
  for (await rest(LOOK_MS); !stopped.aborted; await rest(LOOK_MS)) {
    try {
      if (runningServer(cluster)) continue;
      if (!existsSync(cluster.dir)) throw new Error(`${cluster.dir} has gone.`);
      await withLock(lockDir, async () => {
        if (stopped.aborted || runningServer(cluster)) return;
        await ensureServer(cluster);
        listener();
      });
    } catch (error) {
      listener(error);
      await rest(RETRY_MS);
    }
  }
}
