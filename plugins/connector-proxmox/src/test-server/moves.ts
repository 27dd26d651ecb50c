import type { TestCluster, TestGuest } from './cluster.js';
import { preparationProblem, startProblem, volumeProblem, type MoveRequest } from './failures.js';
import { isRunning, typeOf } from './guests.js';
import { replicaOn } from './replication.js';
import type { Task, Tasks } from './tasks.js';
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
    const problem = preparationProblem(request, this.cluster);
    const inVolumes = volumeProblem(request, this.cluster);
    if (problem) this.#abort(task, problem);
    else if (inVolumes) {
      this.#log(task, inVolumes, "ERROR: can't migrate guest - check log");
      this.#abort(task, "can't migrate guest - check log");
    } else this.#run(task, guest, target);
    return task;
  }

  /** Starts a stopped guest where it is, and returns what went wrong, if anything did. */
  start(guest: TestGuest): string | undefined {
    guest.config = { ...guest.config, ...guest.pendingConfig };
    delete guest.pendingConfig;
    const problem = this.#startProblem(guest, guest.node);
    if (!problem) guest.status = 'running';
    return problem;
  }

  #startProblem(guest: TestGuest, name: string): string | undefined {
    return startProblem(
      guest,
      this.cluster.nodes.find((node) => node.name === name)!,
    );
  }

  #run(task: Task, guest: TestGuest, target: string): void {
    const wasRunning = isRunning(guest);
    const isVm = typeOf(guest) === 'qemu';
    // A VM is started on the target before anything is copied, so a failure leaves it running.
    const problem = isVm && wasRunning ? this.#startProblem(guest, target) : undefined;
    if (problem) {
      this.#log(task, `[${target}] ${problem}`);
      return this.#endWithProblems(task, 'online migrate failure - remote command failed');
    }

    const migration = { vmid: guest.vmid, from: guest.node, to: target, done: false };
    if (this.history.push(migration) > MAX_HISTORY) this.history.shift();
    guest.lock = 'migrate';
    if (!isVm) guest.status = 'stopped';
    this.#log(task, `starting migration of guest ${guest.vmid} to node '${target}'`);
    for (let line = 1; line <= PROGRESS_LINES; line++) {
      this.#log(task, `migration active, transferred part ${line}`);
    }

    const { timeline } = this;
    const startedAt = timeline.now();
    const reaches = (share: number) => () =>
      timeline.now() - startedAt >= share * (guest.migrationMs ?? this.defaultMs);
    timeline.when(reaches(SWITCH_AT), () => {
      const fault = guest.migrationFault;
      if (fault !== 'abort' && fault !== 'no-restart') {
        const replica = replicaOn(target, guest);
        if (replica) replica.target = guest.node;
        guest.node = target;
      }
      timeline.when(reaches(1), () => {
        delete guest.lock;
        migration.done = true;
        this.#finish(task, guest, wasRunning, fault);
      });
    });
  }

  /** The configuration has moved by now, and nothing moves it back if the guest does not start. */
  #finish(task: Task, guest: TestGuest, wasRunning: boolean, fault: TestGuest['migrationFault']) {
    const restarts = wasRunning && typeOf(guest) === 'lxc' && fault !== 'no-restart';
    const problem = restarts ? this.start(guest) : undefined;
    if (fault === 'abort' || fault === 'no-restart') {
      this.#abort(task, 'the tunnel to the target broke');
    } else if (problem) {
      this.#log(task, 'start container on target node', `# pct start ${guest.vmid}`, problem);
      this.#endWithProblems(task, `command 'pct start ${guest.vmid}' failed: exit code 255`);
    } else if (fault === 'no-start' && wasRunning) {
      guest.status = 'paused';
      this.#endWithProblems(task, `tunnel replied 'ERR: resume failed' to command 'resume'`);
    } else if (fault === 'problems-moved') this.#endWithProblems(task, 'cleanup failed');
    else this.tasks.end(task, fault === 'warnings' ? 'WARNINGS: 1' : 'OK');
  }

  #abort(task: Task, error: string): void {
    this.#log(task, `ERROR: migration aborted (duration 00:00:01): ${error}`);
    this.tasks.end(task, 'migration aborted');
  }

  #endWithProblems(task: Task, error: string): void {
    const summary = 'migration finished with problems (duration 00:00:01)';
    this.#log(task, `ERROR: ${error}`, `ERROR: ${summary}`);
    this.tasks.end(task, 'migration problems');
  }

  #log(task: Task, ...lines: string[]): void {
    const time = new Date(this.timeline.now()).toISOString().slice(0, 19).replace('T', ' ');
    task.log.push(...lines.map((line) => `${time} ${line}`));
  }
}
