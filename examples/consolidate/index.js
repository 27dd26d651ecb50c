import { compareIds, definePlugin, defineStrategy } from '@berth/sdk';

/** The positions of the workloads that keep a node in use. A system workload runs on every node anyway. */
const guestsOf = ({ workloads }) =>
  workloads.flatMap(({ state, system }, at) => (state === 'running' && !system ? [at] : []));

function migrate({ snapshot, nodes, whatIf }, { movables, loads, maxMigrations, required }) {
  const idOf = (node) => snapshot.nodes[node].id;
  const fullness = (node) => loads.memoryMiB[node] / nodes.memoryMiB[node];
  // Ties go by id, so that the order of the lists never changes the answer.
  const fullestFirst = (a, b) => fullness(b) - fullness(a) || compareIds(idOf(a), idOf(b));
  const targetsOf = (workload) => Array.from(whatIf.targets(workload)).sort(fullestFirst);

  if (required) {
    const [workload] = movables.workload;
    const [node] = targetsOf(workload);
    return { moves: [{ workload, node, reason: `${idOf(node)} is the fullest node with room` }] };
  }

  const guestsOn = snapshot.nodes.map(() => []);
  for (const guest of guestsOf(snapshot)) guestsOn[whatIf.nodeOf(guest)].push(guest);
  const inUse = new Set([...guestsOn.keys()].filter((node) => guestsOn[node].length > 0));
  const movableId = (movable) => snapshot.workloads[movables.workload[movable]].id;
  const largestFirst = Array.from(movables.workload, (_, movable) => movable).sort(
    (a, b) =>
      movables.memoryMiB[b] - movables.memoryMiB[a] || compareIds(movableId(a), movableId(b)),
  );

  /** Moves all of a node's guests to other nodes in use, or none of them. */
  function empty(source, leaving) {
    const tried = [];
    for (const movable of leaving) {
      const workload = movables.workload[movable];
      const node = targetsOf(workload).find((target) => inUse.has(target));
      if (node === undefined) break;
      whatIf.apply({ type: 'move', workload, node });
      tried.push({ workload, node, reason: `It helps to empty ${idOf(source)}` });
    }
    if (guestsOn[source].every((guest) => whatIf.nodeOf(guest) !== source)) return tried;
    tried.forEach(() => whatIf.undo());
    return [];
  }

  const moves = [];
  let left = maxMigrations;
  const sources = [...inUse].filter((node) => loads.counted[node] === 1);
  for (const source of sources.sort(fullestFirst).reverse()) {
    // A guest moves once, so a node that has received one stays in use.
    if (moves.some(({ node }) => node === source)) continue;
    const leaving = largestFirst.filter((movable) => movables.node[movable] === source);
    const migrations = leaving.reduce((sum, movable) => sum + movables.migrations[movable], 0);
    const made = migrations <= left ? empty(source, leaving) : [];
    if (made.length === 0) continue;
    moves.push(...made);
    inUse.delete(source);
    left -= migrations;
  }
  return { moves };
}

export const consolidate = defineStrategy({
  name: 'consolidate',
  description: 'Gathers guests onto few nodes, so that the rest can be switched off.',
  objective: ({ snapshot, whatIf }) => ({
    name: 'nodes in use',
    value: new Set(guestsOf(snapshot).map((guest) => whatIf.nodeOf(guest))).size,
  }),
  migrate,
});

export default definePlugin({
  name: 'berth-plugin-consolidate',
  version: '1.0.0',
  sdk: '^0.1.0',
  strategies: [consolidate],
});
