// An index of what each log entry is about, so that the history of a workload, a node or a pool is one look-up.
import type { Reservation, Step } from '@berth/engine';
import type { PlannedAction } from '../decision-record.js';
import type { LogEvent } from '../events.js';
import type { Sql } from '../postgres/sql.js';
import type { StoredAction } from './actions.js';

const SUBJECT_TYPES = ['workload', 'node', 'pool'] as const;
export type SubjectType = (typeof SUBJECT_TYPES)[number];

/** A workload is listed under its name and under its backend id. */
export type Subjects = Partial<Record<SubjectType, readonly (string | null | undefined)[]>>;

export interface EntrySubjects extends Subjects {
  readonly decisionId?: string;
}

export function subjectsOfStep({ kind, details }: Step | PlannedAction): Subjects {
  if (kind === 'NODE_ORDER') return { pool: [details.poolId], workload: details.packing.flat() };
  if (kind === 'LEVELLING') return {};
  if (kind === 'NODE_SERVICE')
    return { node: [details.nodeId], workload: details.staying.map((one) => one.workloadId) };
  if (kind === 'DISK_MOVE')
    return { workload: [details.workloadId, details.workloadName], node: [details.nodeId] };
  if (kind === 'NODE_REMOVAL') {
    const workload = details.homes.map(({ workloadId }) => workloadId);
    return { node: [details.nodeId], pool: [details.poolId], workload };
  }
  const { workloadId, workloadName, fromNodeId, toNodeId } = details;
  return { workload: [workloadId, workloadName], node: [fromNodeId, toNodeId] };
}

function subjectsOfAction(action: StoredAction, event: LogEvent): EntrySubjects {
  const subjects = { decisionId: action.decisionId, ...subjectsOfStep(action) };
  if ('workloadId' in action.details || event.type === 'action.ended') return subjects;
  // A removal or an order may concern thousands of workloads, so only its last entry is indexed under them.
  const node = event.type === 'order.delivered' ? event.nodeIds : subjects.node;
  return { ...subjects, node, workload: event.type === 'order.excused' ? [event.workload] : [] };
}

export interface Context {
  readonly reservations: ReadonlyMap<string, Reservation>;
  readonly actions: ReadonlyMap<string, StoredAction>;
}

/** Finds the subjects of any event but a decision, whose caller gives them. */
export function subjectsOfEvent(
  event: LogEvent,
  { reservations, actions }: Context,
): EntrySubjects {
  if ('reservationId' in event) {
    const { decisionId, nodeId, workload, workloadId } = reservations.get(event.reservationId)!;
    return { decisionId, node: [nodeId], workload: [workload.name, workloadId] };
  }
  // Its id may be another workload's by now.
  if (event.type === 'workload.uncounted') return { workload: [event.workloadName] };
  if ('actionId' in event) {
    // Retention may have taken its row before a snapshot showed how it ended.
    const action = actions.get(event.actionId);
    return action ? subjectsOfAction(action, event) : {};
  }
  return {
    ...('decisionId' in event && { decisionId: event.decisionId }),
    ...('nodeId' in event && { node: [event.nodeId] }),
    ...('workloadId' in event && { workload: [event.workloadId] }),
    ...('workloads' in event && {
      workload: event.workloads.flatMap(({ id, name }) => [id, name]),
    }),
    ...('poolId' in event && { pool: [event.poolId] }),
  };
}

export function subjectRows(
  cluster_id: string,
  entry_id: string,
  is_decision: boolean,
  subjects: Subjects,
) {
  return SUBJECT_TYPES.flatMap((type) =>
    [...new Set(subjects[type])].flatMap((subject) =>
      subject ? [{ cluster_id, type, subject, entry_id, is_decision }] : [],
    ),
  );
}

/** A workload's backend id comes with its confirmation, and the entries before that are found by it too. */
export async function insertBackendIds(sql: Sql, confirmed: readonly Reservation[]): Promise<void> {
  if (confirmed.length === 0) return;
  await sql(
    `INSERT INTO subjects (cluster_id, type, subject, entry_id, is_decision)
     SELECT e.cluster_id, 'workload', given.id, e.id, e.id = given.decision
     FROM unnest($1::uuid[], $2::text[], $3::text[]) AS given (decision, name, id)
     JOIN log_entries e ON e.decision_id = given.decision
     WHERE EXISTS (SELECT FROM subjects s
       WHERE (s.cluster_id, s.type, s.subject, s.is_decision, s.entry_id)
         = (e.cluster_id, 'workload', given.name, e.id = given.decision, e.id))
     ON CONFLICT DO NOTHING`,
    [
      confirmed.map(({ decisionId }) => decisionId),
      confirmed.map(({ workload }) => workload.name),
      confirmed.map(({ workloadId }) => workloadId),
    ],
  );
}

/** When a new workload reuses a backend id, a search for that id must no longer find the earlier workload's history. */
export async function retireBackendIds(
  sql: Sql,
  clusterId: string,
  confirmed: readonly Reservation[],
): Promise<void> {
  if (confirmed.length === 0) return;
  await sql(
    `UPDATE subjects s SET subject = s.subject || ' (former)'
     FROM unnest($2::uuid[], $3::text[]) AS given (decision, id)
     WHERE (s.cluster_id, s.type, s.subject) = ($1, 'workload', given.id) AND s.entry_id <= (
       SELECT greatest(given.decision, (
         SELECT e.id FROM subjects own JOIN log_entries e ON e.id = own.entry_id
         WHERE (own.cluster_id, own.type, own.subject, own.is_decision) = ($1, 'workload', given.id, false)
           AND e.type IN ('workload.forgotten', 'rules.dropped')
         ORDER BY e.id DESC LIMIT 1)))
       AND NOT EXISTS (SELECT FROM log_entries e WHERE e.id = s.entry_id AND e.decision_id = given.decision)
       AND NOT EXISTS (SELECT FROM subjects f
         WHERE (f.cluster_id, f.type, f.subject, f.is_decision, f.entry_id)
           = ($1, 'workload', s.subject || ' (former)', s.is_decision, s.entry_id))`,
    [
      clusterId,
      confirmed.map(({ decisionId }) => decisionId),
      confirmed.map(({ workloadId }) => workloadId),
    ],
  );
}
