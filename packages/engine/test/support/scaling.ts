// Drives scale-ins and scale-outs as a server would, with plain strategies.
import { parseInput } from '@berth/sdk';
import * as engine from '../../src/index.js';
import { verifyPlan } from '../../src/plan/verify.js';
import { cluster, executorsOf, pluginsOf } from './cluster.js';

export const inIdOrder = {
  name: 'in-id-order',
  scaleIn: (_, { candidates }) => ({
    nodes: Array.from(candidates, (node) => ({ node, reason: 'is next' })),
  }),
};

const clash = (a, b) =>
  a.avoids.some((tag) => b.bears.includes(tag)) || b.avoids.some((tag) => a.bears.includes(tag));

/** First fit in the order given, opening a node of the first offer that will do. */
export const firstOffer = {
  name: 'first-offer',
  scaleOut(_, { demands, offers, poolRoom }) {
    const nodes = [];
    const count = (isAlike) => nodes.filter(({ offer }) => isAlike(offers[offer])).length;
    demands.forEach((demand, at) => {
      const clashes = (held, scope) =>
        held.some((one) => clash(demands[one][scope], demand[scope]));
      const admits = ({ takes, zone }) =>
        takes[at] === 1 &&
        !nodes.some(({ offer, held }) => offers[offer].zone === zone && clashes(held, 'inZone'));
      const open = nodes.find(
        ({ offer, held }) =>
          admits(offers[offer]) &&
          !clashes(held, 'onNode') &&
          offers[offer].capacity.every(
            (most, r) => [...held, at].reduce((sum, one) => sum + demands[one].needs[r], 0) <= most,
          ),
      );
      const offer = offers.findIndex(
        (one) =>
          admits(one) &&
          count((other) => other === one) < one.room &&
          count(({ pool }) => pool === one.pool) < poolRoom[one.pool],
      );
      if (open) open.held.push(at);
      else if (offer >= 0) nodes.push({ offer, held: [at] });
    });
    const packingOf = (offer) => nodes.filter((one) => one.offer === offer).map(({ held }) => held);
    return {
      orders: [...new Set(nodes.map(({ offer }) => offer))].map((offer) => ({
        offer,
        packing: packingOf(offer),
        rationale: 'It comes first.',
      })),
    };
  },
};

export function scaling(inventory, policy = {}, { filters = [] } = {}) {
  const c = cluster(inventory, policy);
  const plugins = (strategy) => pluginsOf({ strategy, filters });
  let plans = 0;
  const queue = async (kind, request, answer, executor, strategy) => {
    const decisionId = `d${++plans}`;
    const actionIds = engine.stepsOf(answer).map((_, at) => `${decisionId}-${at}`);
    const plan = { kind, request: { clusterId: 'c', ...request }, answer };
    const execution = {
      decisionId,
      actionIds,
      executors: executorsOf(executor),
      automatic: false,
      strategy: { name: strategy.name },
    };
    const events = c.record(await engine.execute(c.context(), plugins(strategy), plan, execution));
    const stale = events.filter(({ type }) => type === 'action.ended').map(({ reason }) => reason);
    return { decisionId, ids: actionIds, stale };
  };
  const asked = (question) =>
    parseInput(engine.scaleOutInputSchema, { clusterId: 'c', ...question });

  const methods = {
    scaleIn: async (count = 1, { strategy = inIdOrder, ...question } = {}) =>
      (await engine.decide('SCALE_IN', c.context(), plugins(strategy), { count, ...question }))
        .result.answer,
    verifyRemovals: async (answer) =>
      (await verifyPlan(c.context(), plugins(inIdOrder), answer, { removing: answer })).map(
        ({ homes, reason }) => (reason ? { reason } : { homes }),
      ),
    remove: (answer, executor = 'client') =>
      queue('SCALE_IN', { count: 1 }, answer, executor, inIdOrder),
    removal: (id) => c.state.ledger.removals.get(id),
    lookAgain: (id) => engine.lookAgain(c.context(), plugins(inIdOrder), methods.removal(id)),
    endRemoval: (id, status) =>
      c.record(engine.endRemoval(c.context(), methods.removal(id), { status, reason: null })),

    scaleOut: async ({ strategy = firstOffer, ...question } = {}) =>
      (await engine.decide('SCALE_OUT', c.context(), plugins(strategy), asked(question))).result
        .answer,
    order: (answer, question = {}, executor = 'client') =>
      queue('SCALE_OUT', question, answer, executor, firstOffer),
    buy: async (question = {}, executor = 'client') =>
      methods.order(await methods.scaleOut(question), question, executor),
    orderOf: (id) => c.state.ledger.orders.get(id),
    endOrder: (id, ending = {}) =>
      c.record(
        engine.endOrder(c.context(), methods.orderOf(id), {
          status: 'FAILED',
          reason: 'It is sold out.',
          delivered: 0,
          outOfCapacity: true,
          ...ending,
        }),
      ),
    followUp: (actionId) => c.record([{ type: 'action.followedUp', actionId, note: '' }]),
    poolSize: () => new engine.Pools(c.state).sizeOf(c.state.snapshot.pools[0]),

    pass(seconds) {
      c.now += seconds * 1000;
      return c.record(engine.endOverdue(c.context()));
    },
    /** The same cluster, built afresh from its ledger's JSON. */
    rebuilt() {
      const copy = scaling(inventory, policy, { filters });
      const ledger = new engine.Ledger(JSON.parse(JSON.stringify(c.state.ledger.checkpoint())));
      const index = new engine.SnapshotIndex(c.state.snapshot);
      copy.state = new engine.ClusterState(index, c.state.observedAt, ledger);
      copy.now = c.now;
      return copy;
    },
  };
  return Object.assign(c, methods);
}

export const removed = ({ removals }) => removals.map(({ nodeId }) => nodeId);
export const keptBy = ({ rejections }) =>
  Object.fromEntries(rejections.map(({ code, exampleIds }) => [code, exampleIds]));
export const bought = ({ orders }) =>
  orders.map(({ flavorId, zone, count }) => `${count} ${flavorId}${zone ? ` ${zone}` : ''}`);
export const unhousedBy = ({ unhoused }) =>
  Object.fromEntries(unhoused.map(({ workload, code }) => [workload, code]));
