import type { TestCluster, TestGuest } from './cluster.js';
import { isRunning, typeOf } from './guests.js';
import type { Task, Tasks } from './tasks.js';
import { localDisks, localResources, missingStorages } from './ties.js';
import type { Timeline } from './timeline.js';

const MAX_HISTORY = 1000;
/** The share of a move after which the guest shows on the target, still locked. */
const SWITCH_AT = 0.9;
/** Enough to push the cause of a failure off the log's first page. */
const PROGRESS_LINES = 60;

export interface TestMigration {
  readonly vmid: number;
  readonly from: string;
  readonly to: string;
  /** Its task has ended, well or badly. */
  done: boolean;
}

export interface MoveRequest {
  readonly guest: TestGuest;
  readonly target: string;
  readonly owner: string;
  readonly withLocalDisks: boolean;
  readonly restart: boolean;
}

/** What the call lets through, and the task then trips over. */
function lateProblem(request: MoveRequest, cluster: TestCluster): string | undefined {
  const { guest, target } = request;
  const node = cluster.nodes.find(({ name }) => name === target);
  const [missing] = missingStorages(guest, target, cluster);
  if (guest.lock) return `the guest is locked (${guest.lock})`;
  if (!node || node.status === 'offline' || node.unreachable) return `no route to ${target}`;
  if (missing) return `storage '${missing}' is not available on node '${target}'`;
  if (typeOf(guest) === 'lxc') {
    return isRunning(guest) && !request.restart ? 'a container cannot move live' : undefined;
  }
  const disks = localDisks(guest, cluster);
  const image = disks.find(({ volid, cdrom }) => cdrom && !volid.includes('cloudinit'));
  if (localResources(guest).length > 0) return 'the VM uses local devices';
  if (image) return `the local image ${image.volid} is in a drive`;
  const overlay = disks.find(({ volid }) => /base-.*\//.test(volid));
  if (overlay) return `can't migrate '${overlay.volid}' as it's a clone`;
  if (!isRunning(guest)) return undefined;
  if (guest.cpuCores > node.cpuCores) return `${target} has too few threads`;
  const isBarred = !request.withLocalDisks && disks.some(({ cdrom }) => !cdrom);
  return isBarred ? 'local disks need with-local-disks' : undefined;
}

/** Runs the tasks that move guests. */
export class Moves {
  readonly history: TestMigration[] = [];

  constructor(
    private readonly cluster: TestCluster,
    private readonly timeline: Timeline,
    private readonly tasks: Tasks,
    private readonly defaultMs: number,
  ) {}

  begin(request: MoveRequest): Task {
    const { guest, target, owner } = request;
    const task = this.tasks.begin(
      typeOf(guest) === 'qemu' ? 'qmigrate' : 'vzmigrate',
      guest,
      owner,
    );
    const problem = lateProblem(request, this.cluster);
    if (problem) this.#fail(task, problem, 'migration aborted');
    else this.#run(task, guest, target);
    return task;
  }

  #run(task: Task, guest: TestGuest, target: string): void {
    const migration = { vmid: guest.vmid, from: guest.node, to: target, done: false };
    if (this.history.push(migration) > MAX_HISTORY) this.history.shift();
    guest.lock = 'migrate';
    task.log.push(`moving guest ${guest.vmid} to node '${target}'`);
    for (let line = 1; line <= PROGRESS_LINES; line++) task.log.push(`copied part ${line}`);

    const { timeline } = this;
    const startedAt = timeline.now();
    const reaches = (share: number) => () =>
      timeline.now() - startedAt >= share * (guest.migrationMs ?? this.defaultMs);
    timeline.when(reaches(SWITCH_AT), () => {
      const fault = guest.migrationFault;
      if (fault !== 'abort') guest.node = target;
      timeline.when(reaches(1), () => {
        delete guest.lock;
        migration.done = true;
        this.#finish(task, fault);
      });
    });
  }

  #finish(task: Task, fault: TestGuest['migrationFault']): void {
    if (fault === 'abort') this.#fail(task, 'the tunnel to the target broke', 'migration aborted');
    else if (fault === 'problems-moved') this.#fail(task, 'cleanup failed', 'migration problems');
    else this.tasks.end(task, fault === 'warnings' ? 'WARNINGS: 1' : 'OK');
  }

  #fail(task: Task, cause: string, status: string): void {
    const time = new Date(this.timeline.now()).toISOString().slice(0, 19).replace('T', ' ');
    task.log.push(`${time} ERROR: ${cause}`, `${time} ERROR: ${status}`);
    this.tasks.end(task, status);
  }
}
