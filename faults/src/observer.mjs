import { setTimeout as sleep } from 'node:timers/promises';

const LOOK_MS = 100;

/** Watches the backends and Postgres's tables through a run, without asking any replica. */
export class Observer {
  /** Each move that the backend began, with when it was first seen. */
  moves = [];
  /** By cluster, when the read of each stored snapshot began. */
  snapshotTimes = {};
  quietPolls = 0;
  lapsedLeases = new Set();
  #isStopped = false;

  constructor({ backends, postgres }) {
    Object.assign(this, { backends, postgres });
    this.guests = backends.movable.map(({ vmid, node, memoryMiB }) => ({ vmid, node, memoryMiB }));
  }

  start() {
    this.startedAt = Date.now();
    this.backends.quiet.requests.length = 0;
    this.timer = setInterval(() => this.#lookAtBackends(), LOOK_MS).unref();
    this.watching = this.#watchTables();
  }

  async stop() {
    this.#isStopped = true;
    await this.watching;
    clearInterval(this.timer);
    this.#lookAtBackends();
    this.endedAt = Date.now();
  }

  #lookAtBackends() {
    const { busy, quiet } = this.backends;
    for (const { vmid, from, to } of busy.migrations.splice(0))
      this.moves.push({ vmid, from, to, at: Date.now() });
    const requests = quiet.requests.splice(0);
    this.quietPolls += requests.filter(({ path }) => path === '/cluster/resources').length;
  }

  async #watchTables() {
    const read = (text) => this.postgres.query(text).catch(() => []);
    while (!this.#isStopped) {
      for (const { id, at } of await read(
        'SELECT id, observed_at AS at FROM clusters WHERE observed_at IS NOT NULL',
      )) {
        const times = (this.snapshotTimes[id] ??= []);
        if (times.at(-1) !== at.getTime()) times.push(at.getTime());
      }
      for (const { owner } of await read(
        `SELECT lease_owner AS owner FROM actions
         WHERE status = 'RUNNING' AND lease_owner IS NOT NULL AND lease_until < now()`,
      ))
        this.lapsedLeases.add(owner);
      await sleep(2 * LOOK_MS, undefined, { ref: false });
    }
  }
}
