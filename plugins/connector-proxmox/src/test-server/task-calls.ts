import { holds } from './acl.js';
import { demand, forwardTo, type Backend } from './backend.js';
import { badParameters, type Values } from './parameters.js';
import { standingTasks, type Task } from './tasks.js';

const RECENT_PER_NODE = 25;

function described({ upid, node, pid, pstart, starttime, type, id, owner }: Task) {
  const [user, tokenid] = owner.split('!');
  return { upid, node, pid, pstart, starttime, type, id, user, tokenid };
}

function listed(task: Task) {
  return { ...described(task), endtime: task.end?.time, status: task.end?.status ?? 'RUNNING' };
}

function visibleTasks(
  node: string | undefined,
  { tasks, acl, cluster }: Backend,
  caller: string,
): Task[] {
  const seesAll = holds(acl, `/nodes/${node}`, 'Sys.Audit');
  return [...cluster.guests.flatMap(standingTasks), ...tasks.all].filter(
    (task) => task.node === node && (seesAll || task.owner === caller),
  );
}

function page<Item>(items: readonly Item[], { start = '0', limit = '50' }: Values): Item[] {
  return items.slice(Number(start)).slice(0, Number(limit) || undefined);
}

function verdictOf({ end }: Task): string {
  if (!end) return 'unknown';
  return end.status === 'OK' ? 'ok' : end.status.startsWith('WARNINGS') ? 'warning' : 'error';
}

export function nodeTasks(values: Values, backend: Backend, caller: string) {
  forwardTo(values.node, backend);
  const { source = 'archive', since = 0, until = Infinity, userfilter = '' } = values;
  const matches = (task: Task) =>
    (source === 'all' || source === (task.end ? 'archive' : 'active')) &&
    task.id === (values.vmid ?? task.id) &&
    task.type === (values.typefilter ?? task.type) &&
    task.owner.includes(userfilter) &&
    task.starttime >= Number(since) &&
    task.starttime <= Number(until) &&
    (values.errors !== '1' || verdictOf(task) !== 'ok') &&
    (values.statusfilter?.toLowerCase().includes(verdictOf(task)) ?? true);
  return page(visibleTasks(values.node, backend, caller).filter(matches), values).map(listed);
}

export function clusterTasks(_: Values, backend: Backend, caller: string) {
  return backend.cluster.nodes.flatMap(({ name }) =>
    visibleTasks(name, backend, caller)
      .filter((task, position) => !task.end || position < RECENT_PER_NODE)
      .map(listed),
  );
}

function taskAt({ node, upid }: Values, backend: Backend, caller: string): Task {
  forwardTo(node, backend);
  const task = backend.tasks.all.find((each) => each.upid === upid && each.node === node);
  if (!task) throw badParameters({ upid: 'no such task' });
  if (task.owner !== caller) demand(backend, `/nodes/${node}`, 'Sys.Audit');
  return task;
}

export function taskStatus(values: Values, backend: Backend, caller: string) {
  const task = taskAt(values, backend, caller);
  const status = task.end ? 'stopped' : 'running';
  return { ...described(task), status, exitstatus: task.end?.status };
}

export function taskLog(values: Values, backend: Backend, caller: string) {
  const lines = taskAt(values, backend, caller).log.map((t, line) => ({ n: line + 1, t }));
  return page(lines, values);
}
