// Plans and carries out moves on a test cluster, as a server would.
import * as engine from '../../src/index.js';
import { queueSteps } from '../../src/actions/queue.js';
import { verifyPlan } from '../../src/plan/verify.js';
import { GiB, guest, node } from './builders.js';
import { executorsOf, pluginsOf } from './cluster.js';

export function variation(loads) {
  const mean = loads.reduce((sum, load) => sum + load, 0) / loads.length;
  if (loads.length < 2 || mean === 0) return 0;
  const variance = loads.reduce((sum, load) => sum + (load - mean) ** 2, 0) / loads.length;
  return Math.sqrt(variance) / mean / Math.sqrt(loads.length - 1);
}

/** Tries every move, and takes the one that leaves the lowest blended imbalance. */
export const plain = {
  name: 'plain',
  measure: () => ({ cpuWeight: 1, memoryWeight: 1, objective: 'blended' }),
  migrate({ nodes, whatIf }, { movables, loads, maxMigrations, required }) {
    const counted = [...loads.counted.keys()].filter((n) => loads.counted[n]);
    const figure = () =>
      variation(
        counted.map(
          (n) => loads.cpuCores[n] / nodes.cpuCores[n] + loads.memoryMiB[n] / nodes.memoryMiB[n],
        ),
      );
    const moves = [];
    for (let left = maxMigrations; ;) {
      let best = { figure: required ? Infinity : figure() };
      for (const [entry, workload] of movables.workload.entries()) {
        if (movables.migrations[entry] > left) continue;
        for (const target of whatIf.targets(workload)) {
          const move = { type: 'move', workload, node: target };
          whatIf.apply(move);
          if (figure() < best.figure - 1e-12) best = { figure: figure(), move, entry };
          whatIf.undo();
        }
      }
      if (!best.move) return { moves };
      whatIf.apply(best.move);
      moves.push(best.move);
      left -= movables.migrations[best.entry];
    }
  },
};

export const nodes = (...ids) => ids.map((id) => node(id));

/** A guest that uses the same share of a node's CPU as of its memory. */
export const sized = (id, nodeId, gib, fields = {}) =>
  guest(id, nodeId, { cpuCores: gib / 4, memoryMiB: gib * GiB, ...fields });

export const ballast = (nodeId, gib) => sized(`on-${nodeId}`, nodeId, gib, { pinned: true });

const pluginsFor = ({ strategy = plain, filters }) => pluginsOf({ strategy, filters });

export const rebalance = async (c, request = {}, plugins = {}) => {
  const { answer, triggered } = (
    await engine.decide('REBALANCE', c.context(), pluginsFor(plugins), request)
  ).result;
  return { ...answer, triggered };
};

export const evacuate = async (c, nodeIds = ['a'], plugins = {}) =>
  (await engine.decide('EVACUATE', c.context(), pluginsFor(plugins), { nodeIds })).result.answer;

export const routesOf = ({ migrations }) =>
  migrations.map(({ workloadId, toNodeId }) => `${workloadId}>${toNodeId}`);

export const strandedOf = ({ stranded }) =>
  stranded.map(({ workloadId, code }) => `${workloadId} ${code}`);

export const heldOf = ({ rejections }) =>
  Object.fromEntries(rejections.map(({ code, exampleIds }) => [code, exampleIds]));

/** Reads steps such as `1:a>b`, and `1,2:a>b` for partners. An action has its workload's id. */
export const steps = (...written) =>
  written.flatMap((step, at) => {
    const [ids, fromNodeId, toNodeId] = step.split(/[:>]/);
    return ids.split(',').map((id) => ({ id, step: at + 1, workloadId: id, fromNodeId, toNodeId }));
  });

/** Executes moves as a plan with no terms of its own. */
export async function queue(c, moves, { decisionId = 'd', automatic = false, ...plugins } = {}) {
  const verdicts = await verifyPlan(c.context(), pluginsFor(plugins), { migrations: moves }, {});
  const actionIds = moves.map(({ id }) => id);
  return c.record(queueSteps(c.context(), {}, verdicts, { decisionId, automatic, actionIds }));
}

/** Executes a question's answer. An action's id is its position, after the decision's. */
export async function execute(
  c,
  kind,
  request,
  answer,
  { decisionId = 'd', executor = 'berth', automatic = false, ...plugins } = {},
) {
  const actionIds = engine.stepsOf(answer).map((_, at) => `${decisionId}${at}`);
  const plan = { kind, request: { clusterId: 'c', ...request }, answer };
  const execution = {
    decisionId,
    actionIds,
    automatic,
    executors: executorsOf(executor),
    strategy: { name: 'any' },
  };
  return c.record(await engine.execute(c.context(), pluginsFor(plugins), plan, execution));
}

/** What happened to each action: its new status, or why it was cancelled. */
export const changesOf = (events) =>
  Object.fromEntries(
    events
      .filter(({ actionId }) => actionId)
      .map(({ actionId, reason, status }) => [actionId, reason ?? status ?? 'QUEUED']),
  );

export const dispatch = async (c, executor = 'berth', plugins = {}) =>
  changesOf(
    c.record(await engine.dispatch(c.context(), pluginsFor(plugins), executorsOf(executor))),
  );

export const end = (c, id, status = 'SUCCEEDED', uncertain = false) =>
  c.record(
    engine.endMove(c.context(), c.state.ledger.moves.get(id), { status, reason: null, uncertain }),
  );

/** A new snapshot, in which the workloads with these ids have changed. */
export const show = (c, changes, seconds = 1) =>
  c.observe(
    { workloads: c.inventory.workloads.map((one) => ({ ...one, ...changes[one.id] })) },
    seconds,
  );
