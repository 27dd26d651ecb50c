// Drives consolidations as a server would.
import * as engine from '../../src/index.js';
import { GiB, guest, node } from './builders.js';
import { executorsOf, pluginsOf } from './cluster.js';
import { inIdOrder, scaling } from './scaling.js';

const CORES = { small: 4, medium: 8, large: 16 };
const sizeOf = (flavorId) => ({ cpuCores: CORES[flavorId], memoryMiB: CORES[flavorId] * 4 * GiB });

export const priced = (id, price, fields = {}) => ({ id, ...sizeOf(id), price, ...fields });
export const nodeOf = (id, flavorId, fields = {}) =>
  node(id, { ...sizeOf(flavorId), poolId: 'p', flavorId, ...fields });
export const podOn = (id, nodeId, cpuCores, fields = {}) =>
  guest(id, nodeId, { cpuCores, memoryMiB: GiB, ...fields });

export function consolidating(inventory, policy = {}, { filters = [] } = {}) {
  const c = scaling(inventory, policy);
  const plugins = pluginsOf({ strategy: inIdOrder, filters });
  const executors = { ...executorsOf('client'), MIGRATION: 'berth' };
  let plans = 0;
  return Object.assign(c, {
    consolidate: async (request = {}) =>
      (await engine.decide('CONSOLIDATE', c.context(), plugins, request)).result.answer,
    /** Returns the ids of the actions, and why any was cancelled. */
    async carryOut(answer, { kind = 'CONSOLIDATE', request = {}, automatic = false } = {}) {
      const decisionId = `c${++plans}`;
      const actionIds = engine.stepsOf(answer).map((_, at) => `${decisionId}-${at}`);
      const plan = { kind, request: { clusterId: 'c', ...request }, answer };
      const execution = { decisionId, actionIds, executors, automatic };
      const events = c.record(await engine.execute(c.context(), plugins, plan, execution));
      return { ids: actionIds, stale: reasonsIn(events) };
    },
    dispatch: async () =>
      reasonsIn(c.record(await engine.dispatch(c.context(), plugins, executors))),
    whyNot: async (answer, nodeId) => {
      const plan = { kind: 'CONSOLIDATE', request: { clusterId: 'c' }, answer };
      const about = { node: c.state.index.nodePosition(nodeId) };
      return (await engine.whyNot(c.context(), plugins, plan, about))[0];
    },
  });
}

const reasonsIn = (events) =>
  events.filter(({ type }) => type === 'action.ended').map(({ reason }) => reason);
