import { setTimeout as sleep } from 'node:timers/promises';
import type { TestGuest } from '@berth/connector-proxmox/test-server';
import type { Dice } from '@berth/testkit';
import { GiB, NODES, POOLS, STORAGES, type Backends } from './backends.js';
import type { Balancer } from './balancer.js';
import { ENDED, type Answer, type Hold } from './record.js';

const PLACERS = 8;
const PLAN_TIMEOUT_MS = 10_000;

/** The part of a decision that never changes. */
export const ANSWER = `... on Decision { id kind outcome summary createdAt snapshotHash
  ... on PlaceDecision { placements { workload nodeId score reservation { id } } }
  ... on MigrationDecision { migrations { id workloadId fromNodeId toNodeId } }
  ... on StorageDecision { diskMoves { id workloadId diskId fromStorageId toStorageId } }
  ... on MaintenanceDecision { services { id nodeId } }
  ... on ScaleOutDecision { orders { id poolId flavorId count } } }`;

const STEPS = `query ($id: ID!) { decision(id: $id) { steps { id status ... on NodeService { nodeId } } } }`;
type Step = Readonly<Record<'id' | 'status' | 'nodeId', string>>;

/** Clients that act as a cloud platform does, and write down all that they are told. */
export class Load {
  decisions: { key: string; answer: Answer }[] = [];
  holds: Hold[] = [];
  executedIds: string[] = [];
  heads: { sequence: number }[] = [];
  refusals: string[] = [];
  #running = new Set<Promise<unknown>>();
  #isStopped = false;
  #serial = 0;

  constructor(
    private readonly balancer: Balancer,
    private readonly backends: Backends,
    private readonly dice: Dice,
  ) {}

  start() {
    for (let i = 0; i < PLACERS; i++) this.#repeat(300, () => this.#place());
    this.#repeat(800, () => this.#rebalance());
    this.#repeat(5000, () => this.#evacuate());
    this.#repeat(3000, () => this.#moveDisks());
    this.#repeat(500, () => this.#maintain());
    this.#repeat(1500, () => this.#scaleOut());
    this.#repeat(3000, () => this.#keepHeads());
  }

  /** Every request that has begun is seen through. */
  async stop() {
    this.#isStopped = true;
    while (this.#running.size > 0) await Promise.all(this.#running);
    await this.balancer.send('mutation { pauseAutomation { id } }');
  }

  #spawn(work: Promise<void>) {
    const running: Promise<unknown> = work
      .catch((error) => this.refusals.push(`${error.code}: ${error.message}`))
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  #repeat(meanPauseMs: number, work: () => Promise<void>) {
    const loop = async () => {
      while (!this.#isStopped) {
        await this.#spawn(work());
        await sleep(this.dice.between(0, 2 * meanPauseMs), undefined, { ref: false });
      }
    };
    void loop();
  }

  /** Now and then it sends a key twice at once, as an impatient client does. */
  async #decide(field: string, type: string, input: object, timeoutMs?: number) {
    const key = `key-${++this.#serial}`;
    const query = `mutation ($input: ${type}!) { ${field}(input: $input) { ${ANSWER} } }`;
    const ask = async () => {
      const variables = { input: { ...input, idempotencyKey: key } };
      const answer = await this.balancer.send<Answer>(query, variables, timeoutMs);
      this.decisions.push({ key, answer });
      return answer;
    };
    const [answer] = await Promise.all(this.dice.chance(0.1) ? [ask(), ask()] : [ask()]);
    return answer;
  }

  async #place() {
    const vmid = 1000 + ++this.#serial;
    const memoryMiB = this.dice.pick([2, 4, 8]) * GiB;
    const workload = { name: `vm-${vmid}`, cpuCores: 1, memoryMiB };
    const input = { clusterId: 'busy', workloads: [workload], ttlSeconds: 3600 };
    const { outcome, placements } = await this.#decide('place', 'PlaceInput', input);
    if (outcome !== 'DECIDED') return;
    const { nodeId, reservation } = placements![0]!;
    const hold = { id: reservation.id, nodeId, memoryMiB, from: Date.now(), workloadId: null };
    this.holds.push(hold);
    // The lock keeps it where it was placed.
    void this.#spawn(this.#use(hold, { ...workload, vmid, node: nodeId, lock: 'backup' }));
  }

  async #use(hold: Hold, guest: TestGuest) {
    const { guests } = this.backends.busy.cluster;
    const isCreated = this.dice.chance(0.5);
    if (isCreated) {
      guests.push(guest);
      await this.balancer.send(
        'mutation ($id: ID!, $vmid: ID!) { confirmReservation(id: $id, workloadId: $vmid) { id } }',
        { id: hold.id, vmid: String(guest.vmid) },
      );
      hold.workloadId = String(guest.vmid);
    }
    await sleep(this.dice.between(500, 3000));
    hold.until = Date.now();
    if (isCreated) guests.splice(guests.indexOf(guest), 1);
    await this.balancer.send('mutation ($id: ID!) { releaseReservation(id: $id) { id } }', {
      id: hold.id,
    });
  }

  async #planAndExecute(field: string, type: string, input: object) {
    const { id, migrations, diskMoves, orders } = await this.#decide(
      field,
      type,
      input,
      PLAN_TIMEOUT_MS,
    );
    if ((migrations ?? diskMoves ?? orders)!.length === 0) return;
    const query = 'mutation ($id: ID!) { execute(decisionId: $id) { id } }';
    await this.balancer.send(query, { id }, PLAN_TIMEOUT_MS);
    this.executedIds.push(id);
  }

  #rebalance() {
    for (const guest of this.backends.movable) guest.usedCpuCores = this.dice.pick([0, 0.5, 6]);
    return this.#planAndExecute('rebalance', 'RebalanceInput', { clusterId: 'busy' });
  }

  async #evacuate() {
    const nodeId = this.dice.pick(NODES);
    const input = { clusterId: 'busy', nodeIds: [nodeId] };
    await this.#planAndExecute('evacuate', 'EvacuateInput', input);
    await this.balancer.send(
      'mutation ($nodeId: ID!) { uncordonNode(clusterId: "busy", nodeId: $nodeId) { id } }',
      { nodeId },
    );
  }

  #moveDisks() {
    const input = { clusterId: 'busy', emptyStorageId: this.dice.pick(STORAGES), maxMoves: 2 };
    return this.#planAndExecute('balanceStorage', 'BalanceStorageInput', input);
  }

  async #maintain() {
    const input = { clusterId: 'rolling' };
    const { id, services } = await this.#decide(
      'maintain',
      'MaintainInput',
      input,
      PLAN_TIMEOUT_MS,
    );
    if (services!.length === 0) return;
    const change = (field: string) =>
      this.balancer.send(
        `mutation ($id: ID!) { ${field}(decisionId: $id) { id } }`,
        { id },
        2 * PLAN_TIMEOUT_MS,
      );
    await change('execute');
    this.executedIds.push(id);

    while (!this.#isStopped) {
      const { steps } = await this.balancer.send<{ steps: Step[] }>(STEPS, { id });
      if (steps.every(({ status }) => ENDED.has(status))) return;
      const offered = steps.find(({ status }) => status === 'AWAITING_CLIENT');
      // Two operators go for each node, as after a crash of the first.
      await (offered ? Promise.all([1, 2].map(() => this.#service(offered))) : sleep(500));
    }
    await change('cancel');
  }

  async #service({ id, nodeId }: Step) {
    try {
      await this.balancer.send(
        'mutation ($id: ID!, $key: String!) { claimService(id: $id, key: $key) { id } }',
        { id, key: `key-${++this.#serial}` },
        PLAN_TIMEOUT_MS,
      );
    } catch (error) {
      if ((error as { code?: string }).code === 'CONFLICT') return;
      throw error;
    }
    this.backends.rolling.reboot(nodeId);
    await this.balancer.send(
      'mutation ($id: ID!) { reportAction(id: $id, result: SUCCEEDED) { id } }',
      { id },
    );
  }

  #scaleOut() {
    const manual = { poolId: this.dice.pick(POOLS), flavorId: 'small', count: 1 };
    return this.#planAndExecute('scaleOut', 'ScaleOutInput', { clusterId: 'cloud', manual });
  }

  async #keepHeads() {
    this.heads.push(
      ...(await this.balancer.send<Load['heads']>('{ logHeads { clusterId sequence hash } }')),
    );
  }
}
