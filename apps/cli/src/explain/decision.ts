// A stored decision of any kind.
import type { Decision } from '@berth/client';
import { describeFlavor, nodeNameIn, withNames, workloadNameIn } from '@berth/engine';
import { sortedRows } from '../by-name.js';
import type { Client } from '../client/client.js';
import { ORIGIN_FIELDS } from '../decide/origin.js';
import { formatRejections, REJECTIONS } from '../decide/rejections.js';
import { formatShortTable, formatTable, nameAndId, oneLine, paragraphs } from '../output.js';
import { NEAREST_MISS, PLACEMENTS, type Decision as PlaceDecision } from '../place/decision.js';
import { formatDecision } from '../place/report.js';
import { ANY_PLAN } from '../plan/kinds.js';
import { formatBill, formatUnpriced } from '../plan/consolidation-report.js';
import { formatBlockers } from '../plan/maintenance-report.js';
import {
  actionsOf,
  isDiskMove,
  isLevelling,
  isOrder,
  isRemoval,
  isService,
  ownStepsOf,
  type Action,
  type Plan,
} from '../plan/plan.js';

export type AnyDecision = (Plan | (PlaceDecision & { readonly kind: 'PLACE' })) &
  Pick<Decision, 'id' | 'clusterId' | 'createdAt' | 'observedAt' | 'actor' | 'tenant' | 'parentId'>;

export const ANY_DECISION = `{
  ${ORIGIN_FIELDS} kind outcome summary createdAt observedAt snapshotHash actor tenant parentId request
  ${REJECTIONS}
  ... on PlaceDecision { ${PLACEMENTS} ${NEAREST_MISS} }
  ${ANY_PLAN}
}`;

export async function findDecision(client: Client, id: string, top?: number): Promise<AnyDecision> {
  const query = `query ($id: ID!, $top: Int) { decision(id: $id) ${ANY_DECISION} }`;
  const decision = await client.request<AnyDecision | null>(query, { id, top });
  if (decision) return decision;
  throw new Error(
    `There is no decision "${id}" that this token may see; berth history lists them.`,
  );
}

function describeAction(action: Action): string {
  if (isLevelling(action)) return 'level the cluster';
  if (isService(action)) return `service ${nameAndId(nodeNameIn(action), action.nodeId)}`;
  if (isRemoval(action)) return `remove ${nameAndId(nodeNameIn(action), action.nodeId)}`;
  if (isOrder(action)) return `order ${action.count} × ${describeFlavor(action)}`;
  if (isDiskMove(action))
    return `move ${action.diskId} of ${nameAndId(action.workloadName, action.workloadId)} from ${action.fromStorageId} to ${action.toStorageId}`;
  const { workloadId, workloadName, fromNodeName, toNodeName } = withNames(action);
  return `move ${nameAndId(workloadName, workloadId)} from ${fromNodeName} to ${toNodeName}`;
}

/** A maintenance's moves are in decisions of their own. */
const decidedIn = (plan: Plan): readonly Action[] =>
  plan.kind === 'MAINTAIN' ? ownStepsOf(plan) : actionsOf(plan);

/** A few words for each placement or action. */
export function choicesOf(decision: AnyDecision): string[] {
  if (decision.kind !== 'PLACE') return decidedIn(decision).map(describeAction);
  return decision.placements.map(({ workload, disks, ...node }) => {
    const storages = disks.flatMap(({ storageId }) => storageId ?? []).join(', ');
    return `${workload} on ${nodeNameIn(node)}${storages && ` (${storages})`}`;
  });
}

function formatPlan(plan: Plan): string {
  const actions = decidedIn(plan).map((action) => [
    describeAction(action),
    action.status,
    [
      action.rationale,
      action.failure,
      'planIds' in action &&
        action.planIds.length > 0 &&
        `Its moves: ${action.planIds.join(', ')}.`,
    ]
      .filter(Boolean)
      .join(' '),
  ]);
  const left =
    'removals' in plan || plan.kind === 'MAINTAIN'
      ? []
      : plan.kind === 'SCALE_OUT'
        ? plan.unhoused.map(({ workload, code, reason }) => [workload, code, reason])
        : plan.stranded.map((one) => [workloadNameIn(one), one.code, one.reason]);
  const flavors = plan.kind === 'SCALE_OUT' ? plan.flavors : [];
  return paragraphs(
    oneLine(plan.summary),
    plan.kind === 'CONSOLIDATE' ? formatBill(plan) : '',
    formatShortTable(['Action', 'Status', 'Why'], actions, 'action'),
    formatShortTable(
      ['Flavor', 'Verdict', 'Why'],
      sortedRows(flavors.map((flavor) => [describeFlavor(flavor), flavor.code, flavor.reason])),
      'flavor',
    ),
    formatShortTable(
      [plan.kind === 'BALANCE_STORAGE' ? 'No storage for' : 'No node for', 'Code', 'Why'],
      sortedRows(left),
      'workload',
    ),
    plan.kind === 'MAINTAIN' ? formatBlockers(plan) : '',
    formatRejections(plan.rejections, 'Count'),
    plan.kind === 'CONSOLIDATE' ? formatUnpriced(plan) : '',
  );
}

export function formatExplanation(decision: AnyDecision, rankEach: boolean): string {
  const { id, kind, outcome, clusterId, createdAt, actor, strategy, strategyVersion } = decision;
  const facts = {
    Decision: `${id}, ${kind}, ${outcome}`,
    Cluster: `${clusterId}, as seen at ${decision.observedAt}`,
    Asked: `by ${actor} at ${createdAt}`,
    Tenant: decision.tenant ?? '',
    Strategy: `${strategy} ${strategyVersion}, with ${JSON.stringify(decision.options)}`,
    [kind === 'SCALE_OUT' ? 'Fallback of' : 'Part of']: decision.parentId ?? '',
  };
  return paragraphs(
    formatTable(Object.entries(facts).filter(([, value]) => value !== '')),
    decision.kind === 'PLACE' ? formatDecision(decision, rankEach) : formatPlan(decision),
  );
}
