import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '@berth/testkit';
import type { Balancer } from './balancer.js';
import { FAULTS, type Fault } from './faults.js';
import type { Replica } from './replica.js';
import type { Rig } from './rig.js';

/** A fault that hit no work is struck again. */
const MAX_TRIES = 20;

/** Strikes with every fault once, and then in rounds of a random order until the time is up. */
export class Storm {
  tally = FAULTS.map(({ name, hits: unit }) => ({ name, unit, strikes: 0, hits: 0 }));
  /** The replicas that a lasting fault has, each with the promise of its end. */
  #struck = new Map<Replica, Promise<unknown>>();

  constructor(
    private readonly rig: Rig,
    private readonly balancer: Balancer,
    private readonly dice: Dice,
    private readonly say: (text: string) => void,
  ) {}

  async rage(ms: number) {
    const end = Date.now() + ms;
    for (const fault of FAULTS) await this.#unleash(fault);
    while (Date.now() < end) {
      const round = FAULTS.map((fault) => ({ fault, rank: this.dice.between(0, 1) }));
      for (const { fault } of round.sort((a, b) => a.rank - b.rank)) {
        if (Date.now() >= end) break;
        await sleep(this.dice.between(0, 2000));
        await this.#unleash(fault);
      }
    }
    await Promise.all(this.#struck.values());
  }

  async #unleash(fault: Fault) {
    // Postgres's restart would free the locks of a silent replica, and keep another from starting.
    if (fault.isExclusive) await Promise.all(this.#struck.values());
    // Two silent replicas at a time, with the third under further faults, would leave none to serve.
    if (this.#struck.size >= 2) await Promise.race(this.#struck.values());
    const replica = this.#choose(fault);
    const striking = this.#strike(fault, replica);
    if (!fault.lasts) return striking;
    const lasting = striking.then(() => this.#struck.delete(replica));
    // It is thrown where it is waited for.
    lasting.catch(() => {});
    this.#struck.set(replica, lasting);
    // The next fault finds this one under way.
    await sleep(1000);
  }

  #choose({ aimsAtPoller }: Fault) {
    const free = this.rig.replicas.filter((replica) => !this.#struck.has(replica));
    const drawn = this.dice.pick(free);
    const since = (replica: Replica) => replica.pollsSince.get('quiet') ?? 0;
    return aimsAtPoller ? free.reduce((a, b) => (since(b) > since(a) ? b : a), drawn) : drawn;
  }

  async #strike(fault: Fault, replica: Replica) {
    const count = this.tally.find(({ name }) => name === fault.name)!;
    const { rig, balancer, dice } = this;
    for (let tries = 0, hits = 0; hits === 0 && tries < MAX_TRIES; tries++) {
      this.say(`${fault.name} (${replica.name})`);
      hits = await fault.strike({ rig, balancer, dice, replica });
      count.strikes++;
      count.hits += hits;
    }
  }
}
