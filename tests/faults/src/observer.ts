import { setTimeout as sleep } from 'node:timers/promises';
import type { Backends } from './backends.js';
import type { Postgres } from './postgres.js';
import type { Guest, Move, RunRecord } from './record.js';
import type { Rig } from './rig.js';

const LOOK_MS = 100;

/** Watches the backends and Postgres's tables through a run, without asking any replica. */
export class Observer {
  readonly guests: readonly Guest[];
  moves: Move[] = [];
  diskMoves: RunRecord['diskMoves'] = [];
  /** By cluster, when the read of each stored snapshot began. */
  snapshotTimes: Record<string, number[]> = {};
  quietPolls = 0;
  lapsedLeases = new Set<string>();
  /** When each of the schedule's rounds began, and the same for those that finished. */
  rounds: RunRecord['rounds'] = { begun: [], finished: [] };
  /** The longest that a running action went without a replica looking at it. */
  longestNeglectSeconds = 0;
  startedAt = 0;
  endedAt = 0;
  #isStopped = false;
  #timer?: NodeJS.Timeout;
  #watching?: Promise<void>;
  readonly #backends: Backends;
  readonly #postgres: Postgres;

  constructor({ backends, postgres }: Rig) {
    this.#backends = backends;
    this.#postgres = postgres;
    this.guests = backends.movable.map(({ vmid, node, memoryMiB }) => ({ vmid, node, memoryMiB }));
  }

  start() {
    this.startedAt = Date.now();
    this.#backends.quiet.requests.length = 0;
    this.#timer = setInterval(() => this.#lookAtBackends(), LOOK_MS).unref();
    this.#watching = this.#watchTables();
  }

  async stop() {
    this.#isStopped = true;
    await this.#watching;
    clearInterval(this.#timer);
    this.#lookAtBackends();
    this.endedAt = Date.now();
  }

  #lookAtBackends() {
    const { busy, quiet } = this.#backends;
    for (const { vmid, from, to } of busy.migrations.splice(0))
      this.moves.push({ vmid, from, to, at: Date.now() });
    // The backend goes by its list to tell which guests are busy, so only the moves that have ended are taken out.
    const ended = busy.diskMoves.filter(({ done }) => done);
    busy.diskMoves.splice(0, Infinity, ...busy.diskMoves.filter(({ done }) => !done));
    this.diskMoves = [...this.diskMoves, ...ended];
    const requests = quiet.requests.splice(0);
    this.quietPolls += requests.filter(({ path }) => path === '/cluster/resources').length;
  }

  async #watchTables() {
    while (!this.#isStopped) {
      // Postgres is down now and then.
      await this.#lookAtTables().catch(() => {});
      await sleep(2 * LOOK_MS, undefined, { ref: false });
    }
  }

  async #lookAtTables() {
    const postgres = this.#postgres;
    const note = (times: number[], at: Date | null) =>
      at && times.at(-1) !== at.getTime() && times.push(at.getTime());
    for (const { id, at } of await postgres.query<{ id: string; at: Date }>(
      'SELECT id, observed_at AS at FROM clusters WHERE observed_at IS NOT NULL',
    ))
      note((this.snapshotTimes[id] ??= []), at);
    for (const row of await postgres.query<Record<'claimed_at' | 'last_round_at', Date | null>>(
      'SELECT claimed_at, last_round_at FROM schedules',
    )) {
      note(this.rounds.begun, row.claimed_at);
      note(this.rounds.finished, row.last_round_at);
    }
    // A lease ends 15 s after its last renewal, and a turn ends at most 5 s before the next is due.
    // Before the first turn, the action's start counts.
    for (const { owner, seconds } of await postgres.query<{
      owner: string | null;
      seconds: number;
    }>(
      `SELECT CASE WHEN expires_at < now() THEN owner END AS owner,
         extract(epoch FROM now() - greatest(expires_at - interval '15 seconds', next_turn_at - interval '5 seconds',
           to_timestamp((history -> -1 ->> 'at')::float8 / 1000)))::float8 AS seconds
       FROM actions a LEFT JOIN leases l ON (l.kind, l.id) = ('action', a.id::text) WHERE status = 'RUNNING'`,
    )) {
      if (owner) this.lapsedLeases.add(owner);
      this.longestNeglectSeconds = Math.max(this.longestNeglectSeconds, seconds);
    }
  }
}
