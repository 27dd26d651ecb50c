import type { TestGuest } from './cluster.js';
import type { Timeline } from './timeline.js';

const MAX_TASKS = 2000;

export type Task = ReturnType<typeof taskOf> & { end?: { time: number; status: string } };

const hex = (figure: number) => figure.toString(16).toUpperCase().padStart(8, '0');

/** `owner` has the token's id, if a token started it. */
function taskOf(type: string, guest: TestGuest, owner: string, pid: number, starttime: number) {
  const { node, vmid } = guest;
  const pstart = pid * 100;
  const upid = `UPID:${node}:${hex(pid)}:${hex(pstart)}:${hex(starttime)}:${type}:${vmid}:${owner}:`;
  return { upid, node, pid, pstart, starttime, type, id: `${vmid}`, owner, log: [] as string[] };
}

/** The task that a guest's `runningTask` stands for. */
export function standingTasks(guest: TestGuest): Task[] {
  return guest.runningTask ? [taskOf(guest.runningTask, guest, 'root@pam', 1, 1)] : [];
}

export class Tasks {
  /** Newest first. */
  readonly all: Task[] = [];
  #nextPid = 4096;

  constructor(private readonly timeline: Timeline) {}

  begin(type: string, guest: TestGuest, owner: string): Task {
    const task = taskOf(type, guest, owner, this.#nextPid++, this.#seconds());
    if (this.all.unshift(task) > MAX_TASKS) this.all.pop();
    return task;
  }

  /** A task that ends at once. `work` returns what went wrong, if anything did. */
  run(type: string, guest: TestGuest, owner: string, work: () => string | undefined): string {
    const task = this.begin(type, guest, owner);
    this.end(task, work() ?? 'OK');
    return task.upid;
  }

  end(task: Task, status: string): void {
    task.log.push(/^(OK|WARNINGS)/.test(status) ? `TASK ${status}` : `TASK ERROR: ${status}`);
    task.end = { time: this.#seconds(), status };
  }

  #seconds(): number {
    return Math.floor(this.timeline.now() / 1000);
  }
}
