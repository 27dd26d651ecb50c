// Keeps an operator's rules with the workload that they were given to, and away from the next one with its id.
import type { Workload } from '@berth/sdk';
import type { LedgerEvent } from '../ledger/ledger.js';
import type { Reservation } from '../ledger/reservation.js';
import { findRules, type Identity, type WorkloadRules } from '../ledger/workload-rules.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { ID_REUSED, isRecognizable, isReused } from './reused-ids.js';
import { isNamed } from './tenant-evidence.js';

const MAX_MISSING_MS = 24 * 3_600_000;

export function identityOf({ id, uid, name, kind, tenant }: Workload): Identity {
  return { id, uid, name, kind, tenant };
}

const dropped = (workloads: readonly WorkloadRules[], reason: string): LedgerEvent[] =>
  workloads.length > 0 ? [{ type: 'rules.dropped', workloads, reason }] : [];

/** Whether `shown` is the workload that has the rules. Undefined while the snapshot does not say. */
function isTheSame(
  state: ClusterState,
  rules: WorkloadRules,
  shown: Workload,
  before: Workload | undefined,
): boolean | undefined {
  if (rules.uid !== undefined && shown.uid !== undefined) return rules.uid === shown.uid;
  if (rules.kind !== shown.kind) return false;
  const wasMissing = rules.missingSince !== undefined;
  if (rules.name === shown.name) return !wasMissing || rules.tenant === shown.tenant;
  if (!isRecognizable(shown)) return undefined;
  if (wasMissing) return false;
  // Only a change of name that Berth has seen from one snapshot to the next is a rename.
  return !isNamed(rules) || (before?.name === rules.name && !isReused(state, before, shown));
}

/** `previous` is the snapshot that the state's has replaced. */
export function trackRules({ state }: Context, previous?: SnapshotIndex): LedgerEvent[] {
  const { index, ledger, observedAt } = state;
  const [tracked, reused, gone]: [WorkloadRules[], WorkloadRules[], WorkloadRules[]] = [[], [], []];
  for (const rules of ledger.settings.workloads ?? []) {
    const { id, missingSince } = rules;
    const shown = index.shownAs(id);
    const isSame = shown && isTheSame(state, rules, shown, previous?.shownAs(id));
    if (isSame === false) reused.push(rules);
    else if (shown && isSame) {
      const name = isNamed(shown) ? shown.name : rules.name;
      const [uid, tenant] = [shown.uid ?? rules.uid, shown.tenant];
      const isKnown = name === rules.name && uid === rules.uid && tenant === rules.tenant;
      if (missingSince !== undefined || !isKnown)
        tracked.push({ ...rules, name, uid, tenant, missingSince: undefined });
    } else if (missingSince === undefined) {
      if (!shown) tracked.push({ ...rules, missingSince: observedAt });
    } else if (observedAt - missingSince > MAX_MISSING_MS) gone.push(rules);
  }
  return [
    ...(tracked.length > 0 ? [{ type: 'rules.tracked', workloads: tracked } as const] : []),
    ...dropped(reused, ID_REUSED),
    ...dropped(gone, 'No snapshot has shown it for a day'),
  ];
}

/** A new workload has been confirmed under the id. Rules that were set since its placement may be its own. */
export function dropEarlierRules(
  { state }: Context,
  { createdAt, workload }: Reservation,
  workloadId: string,
): LedgerEvent[] {
  const rules = findRules(state.ledger.settings.workloads, workloadId);
  if (!rules) return [];
  const isItsOwn = rules.setAt >= createdAt && (rules.name === workload.name || !isNamed(rules));
  return isItsOwn ? [] : dropped([rules], ID_REUSED);
}

/** For a workload that has been deleted. With a `name`, it spares a workload of another. */
export function dropRules(
  { state }: Context,
  workloadId: string,
  name: string | undefined,
  reason: string,
): LedgerEvent[] {
  const rules = findRules(state.ledger.settings.workloads, workloadId);
  return rules && rules.name === (name ?? rules.name) ? dropped([rules], reason) : [];
}
