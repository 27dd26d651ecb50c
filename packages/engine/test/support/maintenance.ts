// Carries a maintenance out on a test cluster, as the server, a backend and an operator would together.
import { parseInput } from '@berth/sdk';
import * as engine from '../../src/index.js';
import { cluster, executorsOf, pluginsOf } from './cluster.js';
import { plain } from './moves.js';

const plugins = pluginsOf({ strategy: plain });
const EXECUTORS = executorsOf('berth');

export class Site {
  readonly c;
  readonly nodes;
  readonly workloads;
  /** Each hand-over, with what was really on the node then. */
  readonly handedOver = [];
  readonly moves = [];
  /** By action id, its latest status and reason. */
  readonly actions = new Map();
  readonly sight: engine.Sight = { isPushed: false, hasPower: true };
  waitingFor;
  /** What becomes of a move. */
  endingOf = (_move): engine.Ending => ({ status: 'SUCCEEDED', reason: null });
  /** What the operator does with a node that is handed over. */
  operate = (service) => this.report(service);
  #serial = 0;

  constructor(inventory, policy = {}) {
    ({ nodes: this.nodes, workloads: this.workloads } = structuredClone(inventory));
    this.c = cluster(inventory, policy);
  }

  get ledger() {
    return this.c.state.ledger;
  }

  get order() {
    return this.handedOver.map(({ nodeId }) => nodeId).join('');
  }

  node = (id) => this.nodes.find((one) => one.id === id);
  workload = (id) => this.workloads.find((one) => one.id === id);
  on = (nodeId) => this.workloads.filter((one) => one.nodeId === nodeId);

  record(events) {
    for (const { actionId, status, reason } of this.c.record(events))
      if (actionId && status) this.actions.set(actionId, { status, reason });
  }

  observe(seconds = 3) {
    this.c.observe(structuredClone({ nodes: this.nodes, workloads: this.workloads }), seconds);
  }

  async ask(kind, fields) {
    const request = { clusterId: 'c', ...fields };
    const input = parseInput<never>(engine.QUESTIONS[kind].schema, request);
    const { answer } = (await engine.decide(kind, this.c.context(), plugins, input)).result;
    return { id: `d${++this.#serial}`, kind, request, answer };
  }

  async preview(fields = {}) {
    return (await this.ask('MAINTAIN', fields)).answer;
  }

  async execute(plan, parentId = null) {
    const actionIds = engine.stepsOf(plan.answer).map((_, at) => `${plan.id}.${at}`);
    const execution = { decisionId: plan.id, parentId, actionIds, automatic: false };
    const more = { executors: EXECUTORS, strategy: { name: 'plain' } };
    this.record(await engine.execute(this.c.context(), plugins, plan, { ...execution, ...more }));
    return plan;
  }

  async begin(fields = {}) {
    return this.execute(await this.ask('MAINTAIN', fields));
  }

  report(service, status: 'SUCCEEDED' | 'FAILED' = 'SUCCEEDED', reason = null) {
    const live = this.ledger.maintenanceSteps.get(service.id);
    this.record(engine.reportService(this.c.context(), live, { status, reason }));
  }

  cancel() {
    const { decisionId, planIds } = this.ledger.maintenance;
    this.record(engine.cancelPlans(this.c.context(), new Set([decisionId, ...planIds]), 'Stop.'));
  }

  findings() {
    return engine.findingsOf(this.c.context(), plugins);
  }

  /** Until nothing is left to do, `until` holds, or the rounds are used up. */
  async run(until = () => false, rounds = 150) {
    for (; rounds > 0 && this.ledger.maintenanceSteps.size > 0 && !until(); rounds--) {
      this.observe();
      for (const upkeep of [engine.endOverdue, engine.windUp, engine.cancelBlocked])
        this.record(upkeep(this.c.context()));
      this.record(await engine.dispatch(this.c.context(), plugins, EXECUTORS));
      this.#endMoves();
      const [step] = this.ledger.maintenanceSteps.values();
      if (step?.status === 'RUNNING' || step?.followUp) await this.#advance(step);
    }
  }

  #endMoves() {
    for (const move of [...this.ledger.moves.values()].filter((one) => one.status === 'RUNNING')) {
      const ending = this.endingOf(move);
      if (ending.status === 'SUCCEEDED') this.workload(move.workloadId).nodeId = move.toNodeId;
      this.moves.push({ ...move, status: ending.status });
      this.record(engine.endMove(this.c.context(), move, ending));
    }
  }

  async #advance(step) {
    const work = engine.nextWork(this.c.context(), step, this.sight);
    this.waitingFor = 'reason' in work ? work.reason : undefined;
    if ('events' in work) this.record(work.events);
    if (work.do === 'power')
      for (const { workloadId, state } of work.orders) this.workload(workloadId).state = state;
    if (work.do === 'plan') {
      const child = await this.ask(work.kind, work.request);
      const next = engine.afterPlan(this.c.context(), step, this.sight, child.id, child.answer);
      this.record(next.events);
      if (next.executes) await this.execute(child, step.decisionId);
    }
    if (this.ledger.maintenanceSteps.get(step.id)?.status !== 'AWAITING_CLIENT') return;
    const left = this.on(step.nodeId).map(({ id, state = 'running' }) => `${id} ${state}`);
    this.handedOver.push({ nodeId: step.nodeId, left });
    this.operate(step);
  }
}
