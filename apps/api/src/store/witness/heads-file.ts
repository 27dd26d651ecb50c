import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, z } from '@berth/sdk';
import type { Logger } from 'pino';
import type { Sighting } from './witness.js';

const sightingsSchema = z.array(
  z.object({
    id: z.string(),
    connector: z.string().optional(),
    pushed: z.boolean().optional(),
    sequence: z.int().positive(),
    hash: z.string(),
    at: z.int(),
  }),
);

/** Keeps the heads that a replica has seen through a restart. Without the file, the replica still serves. */
export class HeadsFile {
  /** Undefined for a server that has no data folder. */
  readonly #path: string | undefined;
  #written = '';
  #isFailing = false;

  constructor(
    dataDir: string | undefined,
    installationId: string,
    private readonly log: Logger,
  ) {
    this.#path = dataDir && join(dataDir, `seen-heads-${installationId}.json`);
  }

  async read(): Promise<Sighting[]> {
    if (!this.#path) return [];
    try {
      return sightingsSchema.parse(JSON.parse(await readFile(this.#path, 'utf8')));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.#warn(error);
      return [];
    }
  }

  /** Replicas may share a data folder, so each writes a draft of its own and renames it. */
  async write(sightings: readonly Sighting[]): Promise<void> {
    if (!this.#path) return;
    const text = JSON.stringify(sightings);
    if (text === this.#written) return;
    const draft = `${this.#path}.${randomUUID()}`;
    try {
      await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
      await writeFile(draft, text, { mode: 0o600 });
      await rename(draft, this.#path);
      [this.#written, this.#isFailing] = [text, false];
    } catch (error) {
      if (!this.#isFailing) this.#warn(error);
      this.#isFailing = true;
      await rm(draft, { force: true }).catch(() => {});
    }
  }

  #warn(error: unknown): void {
    this.log.warn(
      { path: this.#path, problem: messageOf(error) },
      'The heads of the logs cannot be kept in BERTH_DATA_DIR, so a restore may go unnoticed while this replica is stopped',
    );
  }
}
