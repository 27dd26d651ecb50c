import { orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { optionalText, text } from '../api/fields.js';
import { nodePath } from '../read/host.js';

const UPID = /^UPID:([\w.-]+):[\dA-F]{8}:([\dA-F]{8,9}):([\dA-F]{8}):([^:\s]+):[^:\s]*:[^:\s]+:$/i;

const MAX_LISTED_TASKS = 200;
const MAX_ERRORS = 2;
const MAX_LINES_BEFORE = 3;
const TIMESTAMP = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d /;
const ERROR = /^ERROR: (migration aborted \(duration [\d:]+\): )?/;
/** Lines that every move logs, and that explain nothing. */
const ROUTINE =
  /^(TASK |# |start(ing)? |shutdown CT|found |volume '.*' is on shared|use dedicated|migration active|(drive|mirror)-\w+: transferred |transferred |create full clone|drive mirror is starting|copying volume |ERROR: migration finished with problems)/;

type TaskId = NonNullable<ReturnType<typeof parseUpid>>;

export interface Task extends TaskId {
  /** Absent while it runs. */
  readonly exitStatus?: string;
  readonly endedAt?: number;
}

const statusReply = z.object({ status: z.enum(['running', 'stopped']), exitstatus: optionalText });
const listReply = z.array(z.object({ upid: text, status: optionalText, endtime: optionalText }));
const logReply = z.array(z.object({ t: text.catch('') }));

/** What a task's id says. Times are in ms, by the cluster's clock, and whole seconds. */
export function parseUpid(upid: string) {
  const [, node, ticks = '', start = '', type = ''] = UPID.exec(upid) ?? [];
  if (node === undefined) return undefined;
  return {
    upid,
    node,
    type,
    startedAt: parseInt(start, 16) * 1000,
    /** Clock ticks since its node booted, which order the tasks that started in the same second. */
    startTicks: parseInt(ticks, 16),
  };
}

export function compareStarts(a: TaskId, b: TaskId): number {
  return a.startedAt - b.startedAt || a.startTicks - b.startTicks;
}

export function isRunning(task: Task): boolean {
  return task.exitStatus === undefined;
}

export function endedWell({ exitStatus = '' }: Task): boolean {
  return /^(OK|WARNINGS: \d+)$/.test(exitStatus);
}

const tasksPath = (node: string) => `${nodePath(node)}/tasks`;
const taskPath = ({ node, upid }: TaskId) => `${tasksPath(node)}/${encodeURIComponent(upid)}`;

export async function readTask(client: ApiClient, id: TaskId): Promise<Task> {
  const forgotten = { status: 'stopped', exitstatus: 'its node no longer knows the task' };
  const { status, exitstatus } = await client
    .get(`${taskPath(id)}/status`, statusReply)
    .catch(orOnStatus(400, forgotten));
  return status === 'running' ? id : { ...id, exitStatus: exitstatus ?? 'unexpected status' };
}

/** A guest's recent tasks of some types on one node, oldest first. */
export async function listTasks(
  client: ApiClient,
  node: string,
  vmid: string,
  types: readonly string[],
): Promise<Task[]> {
  // Without `source`, running tasks are left out.
  const filter = { vmid, source: 'all', limit: String(MAX_LISTED_TASKS) };
  const rows = await client.get(tasksPath(node), listReply, filter);
  const tasks = rows.flatMap(({ upid, status = 'unexpected status', endtime }) => {
    const id = parseUpid(upid);
    if (!id || !types.includes(id.type)) return [];
    return endtime ? { ...id, exitStatus: status, endedAt: Number(endtime) * 1000 } : id;
  });
  return tasks.sort(compareStarts);
}

/** The exit status rarely names the cause. Proxmox logs that as plain lines, just before the first error. */
export async function explainFailure(client: ApiClient, task: Task): Promise<string> {
  const log = await client.get(`${taskPath(task)}/log`, logReply, { limit: '0' }).catch(() => []);
  const lines = log
    .map(({ t }) => t.replace(TIMESTAMP, ''))
    .filter((line) => line && !ROUTINE.test(line));
  const errors = lines.filter((line) => ERROR.test(line));
  const before = errors[0] === undefined ? lines : lines.slice(0, lines.indexOf(errors[0]));
  const messages = [...new Set(errors.map((line) => line.replace(ERROR, '')))];
  const causes = [...before.slice(-MAX_LINES_BEFORE), ...messages.slice(0, MAX_ERRORS)]
    .filter((cause) => cause !== task.exitStatus)
    .map((cause) => client.quote(cause));
  const status = client.quote(task.exitStatus ?? '');
  return causes.length > 0 ? `${status}: ${causes.join('; ')}` : status;
}
