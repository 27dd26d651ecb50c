// Where each disk could go under one request, and why it could go nowhere else.
import { minBy } from '../../collections/collections.js';
import {
  passesAll,
  rule,
  SLACK,
  violationOf,
  type Check,
  type Violation,
} from '../../constraints/check.js';
import {
  diskObstacle,
  diskTargetChecks,
  roomOf,
  storageName,
  type StoredDisk,
} from '../../constraints/disk-moves.js';
import { movingObstacle } from '../../constraints/mobility.js';
import type { Context } from '../../state/context.js';
import type { BalanceStorageInput } from './request.js';
import { sourcesOf, type ListedDisk } from './sources.js';

/** Firmware's few MiB are not worth a move, unless their storage is being emptied. */
const LEAST_WORTH_GIB = 0.1;

export class DiskOptions {
  readonly found: ReturnType<typeof sourcesOf>;
  readonly room: ReturnType<typeof roomOf>;
  readonly empties: boolean;
  readonly #sources: ReadonlySet<number>;

  constructor(
    readonly context: Context,
    readonly input: BalanceStorageInput,
  ) {
    this.found = sourcesOf(context, input);
    this.room = roomOf(context, this.found.limitOf);
    this.empties = input.emptyStorageId !== undefined;
    this.#sources = new Set(this.found.sources.map(({ storage }) => storage));
  }

  /** What keeps a disk where it is, whatever the target. It completes a sentence that starts with its workload. */
  obstacleTo(disk: ListedDisk): Violation | undefined {
    const { context } = this;
    const obstacle = diskObstacle(context, disk) ?? movingObstacle(context, disk.position);
    if (obstacle) return obstacle;
    const { snapshot, ledger } = context.state;
    const cooldown = ledger.workloadCooldowns.get(snapshot.workloads[disk.position]!.id);
    if (this.input.heedCooldowns && cooldown && cooldown.until > context.now)
      return { code: 'WORKLOAD_COOLDOWN', problem: `is cooling down (${cooldown.reason})` };
    const isWorthless = !this.empties && disk.usedGiB < LEAST_WORTH_GIB - SLACK;
    return isWorthless
      ? { code: 'TOO_SMALL', problem: `would free next to nothing with ${disk.diskId}` }
      : undefined;
  }

  /** The storages that have room for a disk on the state as it is. */
  targetsOf(disk: StoredDisk): number[] {
    const checks = this.#checks(disk);
    return this.#others(disk).filter((storage) => passesAll(checks, storage));
  }

  /** Why each other storage of its node does not take a disk. Each problem is a whole clause. */
  refusalsOf(disk: StoredDisk): Violation[] {
    const checks = this.#checks(disk);
    return this.#others(disk).flatMap((storage) => this.#refusal(checks, storage) ?? []);
  }

  /** For a disk with no target: the refusal of the storage that passed the most rules. */
  noTarget(disk: StoredDisk): Violation {
    const checks = this.#checks(disk);
    const closest = minBy(
      this.#others(disk),
      (storage) => -checks.findIndex((check) => !check.passes(storage)),
    );
    const { code, problem } =
      closest === undefined
        ? { code: 'STORAGE_UNREACHABLE', problem: 'its node reaches no other storage' }
        : this.#refusal(checks, closest)!;
    return { code, problem: `has no storage for ${disk.diskId}: ${problem}` };
  }

  #refusal(checks: readonly Check[], storage: number): Violation | undefined {
    const failed = violationOf(checks, storage);
    return (
      failed && {
        code: failed.code,
        problem: `${storageName(this.context.state.index, storage)} ${failed.problem}`,
      }
    );
  }

  #others({ position, source }: StoredDisk): number[] {
    const { index } = this.context.state;
    return index.storagesOf(index.nodeOf[position]!).filter((storage) => storage !== source);
  }

  #checks(stored: StoredDisk): Check[] {
    const { storages } = this.context.state.snapshot;
    const named = this.input.toStorageIds;
    return [
      rule(
        'NOT_NAMED',
        (to) =>
          named?.includes(storages[to]!.id) === false && 'is not among the targets that were named',
      ),
      ...diskTargetChecks(this.context, stored, named !== undefined),
      rule('STORAGE_FULL', (to) => this.#sources.has(to) && 'is above its own limit'),
      ...this.room.checks(stored.disk.sizeGiB),
    ];
  }
}
