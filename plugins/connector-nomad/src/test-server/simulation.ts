import { createHash } from 'node:crypto';
import {
  isLive,
  NODE_DEFAULTS,
  type DrainSpec,
  type LiveJob,
  type LiveNode,
  type TestAllocation,
  type TestCluster,
  type TestJob,
  type TestNode,
  type Unplaced,
} from './cluster.js';

const MAX_EVENTS = 10;

function uuidFor(name: string): string {
  const hex = createHash('sha256').update(name).digest('hex');
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** A cluster's state, and what an operator can do to it. Nodes go by name. */
export class Simulation {
  readonly nodes: LiveNode[] = [];
  readonly allocations: TestAllocation[] = [];
  readonly jobs: LiveJob[] = [];
  /** The allocations that wait for room. */
  blocked: Unplaced[] = [];
  #index = 0;

  constructor(
    { nodes, jobs = [] }: TestCluster,
    readonly now: () => number,
    /** How long a task takes to start or to stop. */
    readonly stepMs: number,
  ) {
    for (const node of nodes) this.join(node);
    for (const job of jobs) this.run(job);
  }

  node(name: string): LiveNode {
    const node = this.nodes.find((one) => one.name === name);
    if (!node) throw new Error(`There is no node "${name}"`);
    return node;
  }

  /** The names of the nodes on which a job is running. */
  placesOf(jobId: string): string[] {
    const running = this.allocations.filter((a) => a.job.id === jobId && a.status === 'running');
    return running.map(({ node }) => node.name).sort();
  }

  join(node: TestNode): void {
    const createIndex = ++this.#index;
    this.nodes.push({
      ...structuredClone(NODE_DEFAULTS),
      ...node,
      id: uuidFor(node.name),
      createIndex,
      joinedAt: this.now(),
      statusUpdatedAt: this.now(),
      modifyIndex: createIndex,
      events: ['Node registered'],
    });
  }

  /** Starts its allocations at once, wherever it says. */
  run(given: TestJob): TestAllocation[] {
    const nodes = given.on.map((name) => this.node(name));
    const nodePool = nodes[0]?.nodePool ?? 'default';
    const sizes = { cpuMhz: 500, memoryMiB: 512, count: nodes.length + (given.waiting ?? 0) };
    const job: LiveJob = { namespace: 'default', type: 'service', ...sizes, nodePool, ...given };
    const nameAt = (position: number) => `${job.id}.main[${position}]`;
    this.jobs.push(job);
    for (let nth = 0; nth < (job.waiting ?? 0); nth++)
      this.blocked.push({ job, name: nameAt(nodes.length + nth) });
    return nodes.map((node, position) => this.allocate(job, nameAt(position), node));
  }

  allocate(job: LiveJob, name: string, node: LiveNode): TestAllocation {
    const createIndex = ++this.#index;
    const allocation: TestAllocation = {
      id: uuidFor(`${name} ${createIndex}`),
      name,
      job,
      node,
      createIndex,
      desired: 'run',
      status: 'running',
      modifiedAt: this.now(),
    };
    this.allocations.push(allocation);
    return allocation;
  }

  /** Its tasks are told to stop, as by a drain. */
  stop(allocation: TestAllocation): void {
    const dueAt = this.now() + (allocation.job.stopMs ?? this.stepMs);
    Object.assign(allocation, { desired: 'stop', evicted: true, modifiedAt: this.now(), dueAt });
  }

  /** Its tasks end by themselves. */
  finish(jobId: string): void {
    for (const one of this.allocations) if (one.job.id === jobId) one.status = 'complete';
  }

  setEligible(name: string, eligible: boolean): void {
    const node = this.node(name);
    if (eligible && node.drain)
      throw new Error("can not set node's scheduling eligibility to eligible while it is draining");
    if (node.eligible === eligible) return;
    node.eligible = eligible;
    this.record(node, `Node marked as ${eligible ? 'eligible' : 'ineligible'} for scheduling`);
  }

  /** During a drain it restarts the deadline, and replaces the metadata only if it has some. */
  drain(name: string, spec: DrainSpec = {}, meta?: Readonly<Record<string, string>>): void {
    const node = this.node(name);
    this.record(node, `Node drain strategy ${node.drain ? 'updated' : 'set'}`);
    if (!node.drain) node.lastDrain = { status: 'draining', startedAt: this.now() };
    if (meta) node.lastDrain!.meta = meta;
    node.drain = { ...spec, forceAt: spec.Deadline ? this.now() + spec.Deadline / 1e6 : Infinity };
    node.eligible = false;
  }

  cancelDrain(name: string, markEligible: boolean): void {
    const node = this.node(name);
    if (markEligible) node.eligible = true;
    if (!node.drain) return;
    node.drain = undefined;
    node.lastDrain!.status = 'canceled';
    this.record(node, 'Node drain disabled');
  }

  /** Its machine is gone, and Nomad has noticed. */
  terminate(name: string): void {
    const node = this.node(name);
    node.status = 'down';
    node.statusUpdatedAt = this.now();
    this.record(node, 'Node heartbeat missed');
    for (const one of this.allocations)
      if (one.node === node && isLive(one)) Object.assign(one, { desired: 'stop', status: 'lost' });
  }

  /** A client that is still alive registers again, as a new node with the same ID. */
  purge(name: string): void {
    const node = this.node(name);
    this.nodes.splice(this.nodes.indexOf(node), 1);
    if (node.status === 'down') return;
    const fresh = { createIndex: ++this.#index, lastDrain: undefined, events: [] };
    this.nodes.push(Object.assign(node, fresh));
    this.record(node, 'Node registered');
  }

  record(node: LiveNode, event: string): void {
    node.modifyIndex = ++this.#index;
    if (node.events.push(event) > MAX_EVENTS) node.events.shift();
  }
}
