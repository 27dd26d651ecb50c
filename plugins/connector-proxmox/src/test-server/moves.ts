// The tasks that move guests.
import { nodeNamed, type Backend } from './backend.js';
import type { TestGuest } from './cluster.js';
import { preparationProblem, startProblem, volumeProblem, type MoveRequest } from './failures.js';
import { isRunning, typeOf } from './guests.js';
import { isMovingDisk } from './move-disk-calls.js';
import { replicaOn } from './replication.js';
import { applyStorageMap, streamProblem } from './storage-map.js';
import type { Task } from './tasks.js';

const MAX_HISTORY = 1000;
/** The share of a move after which the guest shows on the target, still locked. */
const SWITCH_AT = 0.9;
/** Enough to push the cause of a failure off the log's first page. */
const PROGRESS_LINES = 60;

type Fault = TestGuest['migrationFault'];
/** A task's exit status, and then the last lines of its log. */
type Outcome = readonly [status: string, ...lines: string[]];

const aborted = (error: string, ...before: string[]): Outcome => [
  'migration aborted',
  ...before,
  `ERROR: migration aborted (duration 00:00:01): ${error}`,
];

const withProblems = (error: string, ...before: string[]): Outcome => [
  'migration problems',
  ...before,
  `ERROR: ${error}`,
  'ERROR: migration finished with problems (duration 00:00:01)',
];

/** Starts a stopped guest where it is, and returns what went wrong, if anything did. */
export function startGuest(guest: TestGuest, backend: Backend): string | undefined {
  guest.config = { ...guest.config, ...guest.pendingConfig };
  delete guest.pendingConfig;
  const problem = startProblem(guest, nodeNamed(guest.node, backend));
  if (!problem) guest.status = 'running';
  return problem;
}

function earlyFailure(request: MoveRequest, backend: Backend): Outcome | undefined {
  const { guest, target } = request;
  if (isMovingDisk(guest, backend)) return aborted("can't lock file - got timeout");
  const { storageMap } = request;
  const problem =
    preparationProblem(request, backend.cluster) ??
    (storageMap && streamProblem(guest, storageMap, backend.cluster));
  if (problem) return aborted(problem);
  const inVolumes = volumeProblem(request, backend.cluster);
  const summary = "can't migrate guest - check log";
  if (inVolumes) return aborted(summary, inVolumes, `ERROR: ${summary}`);
  // A VM is started on the target before anything is copied, so a failure leaves it running.
  const isLive = typeOf(guest) === 'qemu' && isRunning(guest);
  const onTarget = isLive && startProblem(guest, nodeNamed(target, backend));
  if (!onTarget) return undefined;
  return withProblems('online migrate failure - remote command failed', `[${target}] ${onTarget}`);
}

/** The configuration has moved by now, and nothing moves it back if the guest does not start. */
function finish(guest: TestGuest, wasRunning: boolean, fault: Fault, backend: Backend): Outcome {
  const restarts = wasRunning && typeOf(guest) === 'lxc' && fault !== 'no-restart';
  const problem = restarts && startGuest(guest, backend);
  if (fault === 'abort' || fault === 'no-restart') return aborted('the tunnel to the target broke');
  if (problem) {
    const lines = ['start container on target node', `# pct start ${guest.vmid}`, problem];
    return withProblems(`command 'pct start ${guest.vmid}' failed: exit code 255`, ...lines);
  }
  if (fault === 'no-start' && wasRunning) {
    guest.status = 'paused';
    return withProblems(`tunnel replied 'ERR: resume failed' to command 'resume'`);
  }
  if (fault === 'problems-moved') return withProblems('cleanup failed');
  return [fault === 'warnings' ? 'WARNINGS: 1' : 'OK'];
}

export function beginMove(request: MoveRequest, backend: Backend): Task {
  const { guest, target, owner } = request;
  const { tasks, timeline, migrations, migrationMs = 1500 } = backend;
  const isVm = typeOf(guest) === 'qemu';
  const task = tasks.begin(isVm ? 'qmigrate' : 'vzmigrate', guest, owner);
  const log = (line: string) => {
    const time = new Date(timeline.now()).toISOString().slice(0, 19).replace('T', ' ');
    task.log.push(`${time} ${line}`);
  };
  const end = ([status, ...lines]: Outcome) => {
    lines.forEach(log);
    tasks.end(task, status);
    return task;
  };
  const failure = earlyFailure(request, backend);
  if (failure) return end(failure);

  const wasRunning = isRunning(guest);
  const migration = { vmid: guest.vmid, from: guest.node, to: target, done: false };
  if (migrations.push(migration) > MAX_HISTORY) migrations.shift();
  guest.lock = 'migrate';
  if (!isVm) guest.status = 'stopped';
  log(`starting migration of guest ${guest.vmid} to node '${target}'`);
  for (let n = 1; n <= PROGRESS_LINES; n++) log(`migration active, transferred part ${n}`);

  const startedAt = timeline.now();
  const reaches = (share: number) => () =>
    timeline.now() - startedAt >= share * (guest.migrationMs ?? migrationMs);
  timeline.when(reaches(SWITCH_AT), () => {
    const fault = guest.migrationFault;
    if (fault !== 'abort' && fault !== 'no-restart') {
      const replica = replicaOn(target, guest);
      if (replica) replica.target = guest.node;
      guest.node = target;
      if (request.storageMap) applyStorageMap(guest, request.storageMap, backend.cluster);
    }
    timeline.when(reaches(1), () => {
      delete guest.lock;
      migration.done = true;
      end(finish(guest, wasRunning, fault, backend));
    });
  });
  return task;
}
