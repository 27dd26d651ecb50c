import { randomInt, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { liveProcess } from './processes.js';

const LOCK_WAIT_MS = 10 * 60_000;

/** An empty file, named after its process, that stops counting the moment that process dies. */
export interface Claim {
  /** The pids behind the folder's other claims. Sweeps away those of dead processes. */
  otherPids(): number[];
  release(): void;
}

export function claim(folder: string): Claim {
  const ownName = [process.pid, liveProcess(process.pid)?.birth, randomUUID()].join('_');
  const remove = (name: string) => rmSync(join(folder, name), { force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, ownName), '', { mode: 0o600 });

  return {
    otherPids() {
      const pids: number[] = [];
      for (const name of readdirSync(folder).filter((entry) => entry !== ownName)) {
        const [pid, birth] = name.split('_');
        if (birth && liveProcess(Number(pid))?.birth === birth) pids.push(Number(pid));
        else remove(name);
      }
      return pids;
    },
    release: () => remove(ownName),
  };
}

/** Each contender claims first and looks second, so two can both back off but never both enter. */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    const attempt = claim(folder);
    try {
      const [rival] = attempt.otherPids();
      if (rival === undefined) return await work();
      if (Date.now() > deadline) {
        throw new Error(`Process ${rival} holds ${folder} and does not let go. End it and retry.`);
      }
    } finally {
      attempt.release();
    }
    await sleep(randomInt(20, 100));
  }
}
