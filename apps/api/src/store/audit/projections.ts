// The tables that the API answers from follow from the log, so an edit to them shows against it.
import { evolve, type Reservation } from '@berth/engine';
import { isLedgerEvent, type LogEvent } from '../events.js';
import { lowestEntryId } from '../log.js';
import { unlessOutage, type Sql } from '../postgres/sql.js';
import { applyActionEvent } from '../repositories/action-updates.js';
import {
  findActions,
  actionsOf,
  type ActionUpdate,
  type StoredAction,
} from '../repositories/actions.js';
import { decisionRow } from '../repositories/decisions.js';
import { loadPolicies } from '../repositories/policies.js';
import { findReservations } from '../repositories/reservations.js';
import { readSnapshotChunks } from '../repositories/snapshots.js';
import type { VerifiedEntry } from './chain.js';
import type { Findings } from './findings.js';
import { sameJson } from './same-json.js';

const BATCH_SIZE = 500;

type ExpectedDecision = ReturnType<typeof decisionRow> & {
  readonly other_clusters_hash: string | undefined;
};

type ExpectedAction = StoredAction & ActionUpdate & { readonly sequence: number };

/** The fields of an action that its entries are checked against. */
const loggedFields = ({ clusterId, decisionId, kind, details, status, history }: StoredAction) => ({
  clusterId,
  decisionId,
  kind,
  details,
  status,
  history,
});

/** Compares the rows of decisions, reservations and actions with a log, a page at a time. */
export class Projections {
  /** The hashes that decisions refer to, each with the sequence of the first entry that does. */
  private readonly snapshots = new Map<string, number>();
  private readonly policies = new Map<string, number>();

  readonly #counts = { decisions: 0, reservations: 0, actions: 0 };
  /** These hold only what later entries may still change. The rest are dropped once checked. */
  readonly #reservations = new Map<string, { sequence: number; reservation: Reservation }>();
  readonly #actions = new Map<string, ExpectedAction>();

  constructor(
    private readonly sql: Sql,
    private readonly clusterId: string,
    private readonly findings: Findings,
  ) {}

  async check(page: readonly VerifiedEntry[]): Promise<void> {
    const decisions: ExpectedDecision[] = [];
    for (const verified of page) {
      const { entry, event } = verified;
      const { sequence, actor } = entry;
      const createdAt = Date.parse(entry.at);
      const idHolds =
        entry.id.replaceAll('-', '').startsWith(lowestEntryId(createdAt).slice(0, 12)) &&
        (event.type !== 'decision.made' || event.id === entry.id);
      if (!idHolds)
        this.findings.add(
          'ROW_ALTERED',
          sequence,
          `Entry ${sequence} has an id that is not its own.`,
        );
      try {
        if (event.type === 'decision.made')
          decisions.push({
            ...decisionRow({ ...event, clusterId: this.clusterId, sequence, createdAt, actor }),
            other_clusters_hash: event.kind === 'PLACE' ? event.otherClustersHash : undefined,
          });
        this.#follow(verified, createdAt);
      } catch {
        this.findings.add(
          'ENTRY_ALTERED',
          sequence,
          `Entry ${sequence} is not one that Berth writes.`,
        );
      }
    }
    await this.#checkDecisions(decisions);
    await this.#settle(page.flatMap(({ event }) => endedBy(event) ?? []));
  }

  /** `complete` says that every entry was verified, so a row without an entry must have been added by hand. */
  async finish(complete: boolean): Promise<void> {
    if (!complete) return;
    const open = [...this.#reservations.keys(), ...this.#actions.keys()];
    for (let at = 0; at < open.length; at += BATCH_SIZE)
      await this.#settle(open.slice(at, at + BATCH_SIZE));
    for (const [table, expected] of Object.entries(this.#counts)) {
      const [row] = await this.sql<{ count: number }>(
        `SELECT count(*)::float8 AS count FROM ${table} WHERE cluster_id = $1`,
        [this.clusterId],
      );
      if (row!.count > expected)
        this.findings.add(
          'ROW_ALTERED',
          null,
          `The table ${table} has ${row!.count} rows, and the log only ${expected}.`,
        );
    }
  }

  /** Checks the snapshots and policies that decisions name. Returns how many snapshots there are. */
  async checkInputs(latest: string | null): Promise<number> {
    const { sql, clusterId, findings, snapshots, policies } = this;
    const named = new Map<string, number | null>(latest === null ? [] : [[latest, null]]);
    for (const [hash, sequence] of snapshots) named.set(hash, sequence);
    for (const [hash, sequence] of named) {
      if (!(await readSnapshotChunks(sql, clusterId, hash).catch(unlessOutage)))
        findings.add('SNAPSHOT_ALTERED', sequence, `The snapshot ${hash} is missing or altered.`);
    }
    const found = await loadPolicies(sql, policies.keys());
    for (const [hash, sequence] of policies) {
      if (!found.has(hash))
        findings.add('POLICY_ALTERED', sequence, `The policy ${hash} is missing or altered.`);
    }
    return named.size;
  }

  #follow({ entry, event }: VerifiedEntry, at: number): void {
    const { sequence, actor } = entry;
    if (event.type === 'decision.made') {
      this.#counts.decisions++;
      if (!this.snapshots.has(event.snapshotHash)) this.snapshots.set(event.snapshotHash, sequence);
      if (!this.policies.has(event.policyHash)) this.policies.set(event.policyHash, sequence);
      if (event.kind === 'PLACE')
        return event.holds.forEach((held) => this.#follow({ entry, event: held }, at));
      const plan = { ...event, clusterId: this.clusterId, sequence, createdAt: at, actor };
      for (const action of actionsOf(plan)) {
        this.#counts.actions++;
        this.#actions.set(action.id, { ...action, history: [...action.history], sequence });
      }
    } else if ('reservationId' in event) {
      const before = this.#reservations.get(event.reservationId)?.reservation;
      if (event.type === 'reservation.held') this.#counts.reservations++;
      // If retention has deleted the entry that made the reservation, it has deleted the row too.
      if (before || event.type === 'reservation.held')
        this.#reservations.set(event.reservationId, {
          sequence,
          reservation: evolve(before, event),
        });
    } else if ('actionId' in event && isLedgerEvent(event)) {
      const action = this.#actions.get(event.actionId);
      if (action) applyActionEvent(action, event, at, actor);
    }
  }

  async #checkDecisions(expected: readonly ExpectedDecision[]): Promise<void> {
    if (expected.length === 0) return;
    const columns = Object.keys(expected[0]!).filter((column) => column !== 'other_clusters_hash');
    const of = (table: string) => `(${columns.map((column) => `${table}.${column}`).join(', ')})`;
    const wrong = await this.sql<{ id: string; sequence: number }>(
      `SELECT x.id, x.sequence::float8 FROM json_array_elements($1) given
       CROSS JOIN json_populate_record(NULL::decisions, given) x LEFT JOIN decisions d USING (id)
       WHERE ${of('x')} IS DISTINCT FROM ${of('d')}
         OR encode(sha256(convert_to(d.other_clusters, 'UTF8')), 'hex') IS DISTINCT FROM given ->> 'other_clusters_hash'
         OR d.closed_by IS DISTINCT FROM (
         SELECT type FROM log_entries WHERE decision_id = x.id AND type IN ('decision.executed', 'decision.cancelled') LIMIT 1)`,
      [JSON.stringify(expected)],
    );
    for (const { id, sequence } of wrong) this.#wrongRow(`decision ${id}`, sequence);
  }

  /** Checks the rows of these reservations and actions, which the log changes no more. */
  async #settle(ended: readonly string[]): Promise<void> {
    const reservations = ended.flatMap((id) => this.#reservations.get(id) ?? []);
    const rows = await findReservations(
      this.sql,
      reservations.map(({ reservation }) => reservation.id),
    );
    reservations.forEach(({ sequence, reservation }, at) => {
      const { confirmedAt: _, ...expected } = reservation;
      this.#reservations.delete(reservation.id);
      if (!sameJson(rows[at], { clusterId: this.clusterId, reservation: expected }))
        this.#wrongRow(`reservation ${reservation.id}`, sequence);
    });

    const actionIds = ended.filter((id) => this.#actions.has(id));
    const actions = actionIds.map((id) => this.#actions.get(id)!);
    const stored = await findActions(this.sql, actionIds);
    actions.forEach((action, at) => {
      this.#actions.delete(action.id);
      if (!sameJson(stored[at] && loggedFields(stored[at]), loggedFields(action)))
        this.#wrongRow(`action ${action.id}`, action.sequence);
    });
  }

  #wrongRow(what: string, sequence: number): void {
    this.findings.add(
      'ROW_ALTERED',
      sequence,
      `The row of ${what} is missing, or is not what the log gives.`,
    );
  }
}

/** A reservation that has expired has not ended: it can still be confirmed. */
function endedBy(event: LogEvent): string | undefined {
  if (event.type === 'action.ended') return event.actionId;
  return event.type === 'reservation.settled' || event.type === 'reservation.released'
    ? event.reservationId
    : undefined;
}
