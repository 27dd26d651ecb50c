// All the rules of an existing workload, each with where it came from.
import type { Constraints, Toleration, Workload } from '@berth/sdk';
import { rulesInForce } from '../ledger/workload-rules.js';
import { isEmpty } from '../state/charge.js';
import type { ClusterState } from '../state/cluster-state.js';
import { tenantOf } from '../state/groups.js';
import { listed } from '../text/format.js';

type Source = 'BACKEND' | 'PLACEMENT' | 'OPERATOR';

export interface ListedRule {
  readonly kind:
    | 'PINNED'
    | 'ALLOWED_NODES'
    | 'EXCLUDED_NODES'
    | 'TOGETHER'
    | 'APART'
    | 'NODE_SELECTOR'
    | 'NODE_AFFINITY'
    | 'TOLERATION';
  readonly source: Source;
  readonly description: string;
  readonly strict: boolean;
  readonly group: string | null;
  readonly tenant: string | null;
  readonly scope: 'NODE' | 'ZONE' | null;
  readonly nodeIds: readonly string[] | null;
}

type Rules = Partial<Constraints & Pick<Workload, 'pinned' | 'allowedNodeIds' | 'excluded'>>;

function describeToleration({ key, operator, value, effect }: Toleration): string {
  const taint = key === undefined ? 'every taint' : operator === 'Equal' ? `${key}=${value}` : key;
  return `tolerates ${taint}${effect ? ` (${effect})` : ''}`;
}

/** `tenant` is whose groups the rules mean unless they say. */
export function listRules(
  rules: Rules,
  source: Source,
  tenant: string | null,
  nameOf: (nodeId: string) => string,
): ListedRule[] {
  const { allowedNodeIds, nodeSelector = {}, nodeAffinity = [] } = rules;
  const found: ListedRule[] = [];
  const add = (kind: ListedRule['kind'], description: string, more?: Partial<ListedRule>) => {
    const blank = { strict: true, group: null, tenant: null, scope: null, nodeIds: null };
    found.push({ kind, source, description, ...blank, ...more });
  };
  const namesOf = (nodeIds: readonly string[]) => listed(nodeIds.map(nameOf)) || 'no node';

  if (rules.pinned) add('PINNED', 'pinned');
  if (allowedNodeIds)
    add('ALLOWED_NODES', `only on ${namesOf(allowedNodeIds)}`, { nodeIds: allowedNodeIds });
  for (const rule of rules.affinity ?? []) {
    const { group, mode, scope, strict, outsider } = rule;
    const what = outsider ? `away from "${group}"` : `${mode} in "${group}"`;
    add(
      mode === 'apart' ? 'APART' : 'TOGETHER',
      `${strict ? '' : 'preferably '}${what}${scope === 'zone' ? ' by zone' : ''}`,
      {
        group,
        strict,
        scope: scope === 'zone' ? 'ZONE' : 'NODE',
        tenant: tenantOf({ tenant, rule }),
      },
    );
  }
  if (!isEmpty(nodeSelector)) {
    const pairs = Object.entries(nodeSelector).map((label) => label.join('='));
    add('NODE_SELECTOR', `only on nodes labelled ${listed(pairs)}`);
  }
  if (nodeAffinity.length > 0) {
    const terms = nodeAffinity.map(({ matchExpressions }) =>
      matchExpressions
        .map(({ key, operator, values }) =>
          values.length > 0 ? `${key} ${operator} (${listed(values)})` : `${key} ${operator}`,
        )
        .join(' and '),
    );
    add('NODE_AFFINITY', `only where ${terms.filter(Boolean).join(', or ') || 'no node is'}`);
  }
  for (const { nodeIds, reason } of rules.excluded ?? [])
    add('EXCLUDED_NODES', `not on ${namesOf(nodeIds)}: each ${reason}`, { nodeIds });
  for (const toleration of rules.tolerations ?? [])
    add('TOLERATION', describeToleration(toleration));
  return found;
}

/** A `viewer` is a tenant. It is shown neither others' groups nor the backend's remarks, which may name others. */
export function rulesAt(state: ClusterState, position: number, viewer: string | null) {
  const reported = state.reported.snapshot.workloads[position]!;
  const placed = state.topUpOf(position);
  const set = rulesInForce(state.ledger.settings.workloads, reported.id);
  const nameOf = (nodeId: string) => state.index.nodeNameOf(nodeId);
  return [
    ...listRules(reported, 'BACKEND', reported.tenant ?? null, nameOf),
    ...(placed && (viewer === null || viewer === placed.tenant)
      ? listRules(placed.workload, 'PLACEMENT', placed.tenant, nameOf)
      : []),
    ...(set ? listRules(set, 'OPERATOR', null, nameOf) : []),
  ].filter(
    ({ kind, group, tenant }) =>
      viewer === null || (kind !== 'EXCLUDED_NODES' && (group === null || tenant === viewer)),
  );
}

const restricts = ({ pinned, allowedNodeIds, affinity, nodeAffinity, nodeSelector }: Rules) =>
  Boolean(pinned || allowedNodeIds || affinity?.length || nodeAffinity?.length) ||
  !isEmpty(nodeSelector ?? {});

/** Whether it has a rule that someone chose for it. Tolerations and exclusions do not count. */
export function isRestricted(state: ClusterState, position: number, viewer: string | null) {
  if (viewer !== null)
    return rulesAt(state, position, viewer).some(({ kind }) => kind !== 'TOLERATION');
  const placed = state.topUpOf(position)?.workload;
  return restricts(state.snapshot.workloads[position]!) || restricts(placed ?? {});
}
