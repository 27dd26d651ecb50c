import { cancelAutomatic, pauseForLoss } from '@berth/engine';
import { PUSH_CONNECTOR } from '@berth/host';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type Provider,
} from '@nestjs/common';
import { Runtime } from '../../platform/runtime.js';
import { SingleFlight } from '../../platform/single-flight.js';
import { Sweep } from '../../platform/sweep.js';
import { within } from '../../platform/within.js';
import { SERVICE_LOG, SYSTEM_ACTOR } from '../../store/log.js';
import { Database } from '../../store/postgres/database.js';
import { unlessOutage } from '../../store/postgres/sql.js';
import { createCluster, lockCluster } from '../../store/repositories/clusters.js';
import { isLossRecorded, logsWithout, readInstallationId } from '../../store/repositories/heads.js';
import { HeadsFile } from '../../store/witness/heads-file.js';
import { describeLoss, unrecordedLoss } from '../../store/witness/loss.js';
import { Witness, type Sighting } from '../../store/witness/witness.js';
import type { ClusterTransaction } from '../../store/writer/cluster-transaction.js';
import { appendToServiceLog } from '../../store/writer/service-log.js';
import { ClusterDirectory } from './cluster-directory.js';

const SWEEP_MS = 1000;
const LAST_SURVEY_MS = 1000;

/** The witness has read its file before any writer commits. */
export const WITNESS_PROVIDERS: Provider[] = [
  {
    provide: HeadsFile,
    inject: [Runtime, Database],
    useFactory: async ({ dataDir, log }: Runtime, { sql }: Database) =>
      new HeadsFile(dataDir, await readInstallationId(sql), log),
  },
  {
    provide: Witness,
    inject: [Runtime, HeadsFile],
    useFactory: async ({ log }: Runtime, file: HeadsFile) => new Witness(log, await file.read()),
  },
];

/**
 * Follows the heads of all logs, so that every replica can notice a loss, whichever wrote the entries
 * and whether or not a request comes.
 */
@Injectable()
export class LogWatch implements OnApplicationBootstrap, OnModuleDestroy {
  readonly #recordings = new SingleFlight();
  readonly #saves = new SingleFlight();

  constructor(
    readonly runtime: Runtime,
    private readonly database: Database,
    private readonly directory: ClusterDirectory,
    private readonly witness: Witness,
    private readonly file: HeadsFile,
  ) {}

  /** After a restore, the first request already finds the loss on record. */
  async onApplicationBootstrap(): Promise<void> {
    await this.sweep();
    await this.#recordings.idle();
  }

  /** A planned restore follows a stop, so the heads are read once more. */
  async onModuleDestroy(): Promise<void> {
    await within(
      LAST_SURVEY_MS,
      this.witness.survey(this.database.sql).catch(() => {}),
    );
    await this.#save();
  }

  @Sweep(SWEEP_MS)
  async sweep(): Promise<void> {
    // What was seen is saved during an outage too, which is when a restore is likeliest.
    const { heads, missing } = await this.witness
      .survey(this.database.sql)
      .finally(() => this.#save());
    for (const { id, isDeleted } of heads) if (isDeleted) this.directory.noticeDeletion(id);
    const putOff = (err: unknown) => this.runtime.log.debug({ err }, 'Recording a loss is put off');
    for (const seen of missing)
      this.#recordings.start(seen.id, () =>
        (seen.id === SERVICE_LOG ? this.#recordForTokens(seen) : this.#record(seen)).catch(putOff),
      );
  }

  #save(): Promise<void> {
    return this.#saves.anew(() => this.file.write(this.witness.sightings));
  }

  /** The writer compares the log under its lock. A cluster that has gone whole is made again, to hold the record. */
  async #record({ id, connector = PUSH_CONNECTOR, pushed = true }: Sighting): Promise<void> {
    const configured = this.runtime.setup.clusters.find((cluster) => cluster.id === id);
    await createCluster(this.database.sql, {
      id,
      connector: configured?.connector ?? connector,
      pushed: configured?.backend.pushed ?? pushed,
    });
    await (await this.directory.reread(id))?.writer.submit(() => {});
  }

  /** Findings and pauses belong to clusters, so each tells of it. They come first, so that a crash cannot skip them. */
  async #recordForTokens(seen: Sighting): Promise<void> {
    // The survey may have read a standby that was still catching up. Only the primary gives the lock.
    const { isMissing, loss } = await this.database.transaction(async (sql) => {
      const { head } = await lockCluster(sql, SERVICE_LOG);
      const lacking = await logsWithout(sql, [seen]);
      return {
        isMissing: lacking.length > 0,
        loss: await unrecordedLoss(sql, SERVICE_LOG, seen, head),
      };
    });
    if (!isMissing) return;
    if (loss) {
      const reason = `${describeLoss(loss, 'The log of tokens')} A token that was revoked in that time works again.`;
      const pause = (transaction: ClusterTransaction) => {
        transaction.record(SYSTEM_ACTOR, pauseForLoss(transaction.context(), reason));
        transaction.record(SYSTEM_ACTOR, cancelAutomatic(transaction.context()));
      };
      // One cluster that cannot be loaded must not keep the loss off the record.
      for (const { writer } of await this.directory.all())
        await writer.submit(pause).catch(unlessOutage);
    }
    const { row, isNew } = await this.database.transaction(async (locked) => {
      await lockCluster(locked, SERVICE_LOG);
      const isFirst = loss && !(await isLossRecorded(locked, SERVICE_LOG, seen));
      if (isFirst) await appendToServiceLog(locked, this.runtime.clock(), SYSTEM_ACTOR, loss);
      return { row: await lockCluster(locked, SERVICE_LOG), isNew: isFirst };
    });
    this.witness.saw(SERVICE_LOG, row);
    if (isNew) this.witness.report(SERVICE_LOG, loss!);
  }
}
