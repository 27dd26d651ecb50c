// What operators say of existing workloads, turned into events. Saying it again gives none.
import {
  badInput,
  BerthError,
  compareIds,
  fields,
  MAX_NODES,
  workloadSpecFields,
  z,
  type AffinityRule,
} from '@berth/sdk';
import {
  evolveRules,
  findRules,
  hasAnyRule,
  rulesInForce,
  textOfRule,
  type RulesEvent,
  type WorkloadRules,
} from '../ledger/workload-rules.js';
import type { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { listed } from '../text/format.js';
import { requireNode } from './nodes.js';
import { refuseConflicts } from './rule-conflicts.js';
import { identityOf } from './rule-upkeep.js';

const { identifier, optional, withDefault } = fields;

const MAX_WORKLOADS_A_CALL = 500;
/** Every checkpoint has them all. */
const MAX_RULES_MIB = 8;

/** The length is checked first, so that an oversized list is refused without its items being read. */
const someOf = <Item>(item: z.ZodType<Item>, max: number) =>
  z.array(z.unknown()).min(1).max(max).pipe(z.array(item));

const workloadIds = someOf(identifier, MAX_WORKLOADS_A_CALL);

export const setRulesFields = {
  workloadIds,
  pinned: optional(z.boolean()),
  allowedNodeIds: optional(someOf(identifier, MAX_NODES)),
  affinity: workloadSpecFields.affinity,
  acrossTenants: withDefault(z.boolean(), false),
};

const SETTABLE_KINDS = ['PINNED', 'ALLOWED_NODES', 'TOGETHER', 'APART'] as const;

export const clearRulesFields = {
  workloadIds,
  kinds: optional(someOf(z.enum(SETTABLE_KINDS), SETTABLE_KINDS.length)),
  group: optional(identifier),
};

export type SetRules = z.output<z.ZodObject<typeof setRulesFields>>;
export type ClearRules = z.output<z.ZodObject<typeof clearRulesFields>>;

export interface RuleChange {
  readonly events: readonly RulesEvent[];
  /** Of the workloads that were named, as far as the snapshot shows them. */
  readonly positions: readonly number[];
}

/** The position of the workload with this id, or else with this name. */
export function requireWorkload(
  { index, snapshot }: ClusterState,
  idOrName: string,
  field: string,
) {
  const position = index.unfinishedWorkload(idOrName);
  if (position !== undefined) return position;
  const named = index
    .workloadsNamed(idOrName)
    .filter((one) => snapshot.workloads[one]!.state !== 'finished');
  if (named.length === 1) return named[0]!;
  if (named.length === 0) {
    const message = `${field}: the cluster has no workload "${idOrName}"; use one of its workload ids or names`;
    throw new BerthError('NOT_FOUND', message, field);
  }
  const ids = listed(named.map((one) => snapshot.workloads[one]!.id));
  throw badInput(
    field,
    `${named.length} workloads are named "${idOrName}"; give one of the ids ${ids}`,
  );
}

/** Whose groups a request means. Were each workload to join its own tenant's, they would never meet. */
function tenantOfGroups(state: ClusterState, positions: readonly number[]): string | null {
  const [first] = positions as [number];
  const other = positions.find((position) => state.ownerAt(position) !== state.ownerAt(first));
  if (other === undefined) return state.ownerAt(first) ?? null;
  const whose = (position: number) =>
    `${state.index.workloadName(position)} belongs to ${state.ownerAt(position) ?? 'no tenant'}`;
  throw badInput(
    'acrossTenants',
    `is needed, since ${whose(first)} and ${whose(other)}, and each tenant has its own groups`,
  );
}

const textOf = (rules: WorkloadRules | undefined) =>
  rules && hasAnyRule(rules)
    ? JSON.stringify([rules.pinned, rules.allowedNodeIds, rules.affinity.map(textOfRule).sort()])
    : '';

function eventsFor({ state, now }: Context, wanted: readonly WorkloadRules[]): RulesEvent[] {
  const { workloads: all } = state.ledger.settings;
  const workloads = wanted
    .filter((rules) => {
      const known = findRules(all, rules.id);
      return textOf(rules) !== textOf(known) || rules.missingSince !== known?.missingSince;
    })
    .map((rules) => ({ ...rules, setAt: now }));
  if (workloads.length === 0) return [];
  const nodeNames = [...new Set(workloads.flatMap(({ allowedNodeIds = [] }) => allowedNodeIds))]
    .map((id) => [id, state.index.nodeNameOf(id)] as const)
    .filter(([id, name]) => id !== name);
  return [{ type: 'rules.set', workloads, ...(nodeNames.length > 0 && { nodeNames }) }];
}

function refuseOversize(all: readonly WorkloadRules[]): void {
  let room = MAX_RULES_MIB * 1024 * 1024;
  if (all.every((rules) => (room -= JSON.stringify(rules).length) >= 0)) return;
  throw badInput(
    'workloadIds',
    `a cluster's rules may take ${MAX_RULES_MIB} MiB as JSON; clear some, or list fewer nodes`,
  );
}

/** Adds to the rules that were set before. One for the same group and scope takes the place of the last. */
export function setRules(context: Context, input: SetRules): RuleChange {
  const { state, now } = context;
  const { index, ledger, snapshot } = state;
  const hasConstraints = input.allowedNodeIds !== undefined || input.affinity.length > 0;
  if (input.pinned === undefined && !hasConstraints)
    throw badInput('pinned', 'is missing; give it, allowedNodeIds or affinity');

  const positions = [
    ...new Set(input.workloadIds.map((id, at) => requireWorkload(state, id, `workloadIds[${at}]`))),
  ];
  const nodeIds = input.allowedNodeIds?.map((id, at) =>
    index.nodeId(requireNode(context, id, `allowedNodeIds[${at}]`)),
  );
  const allowedNodeIds = nodeIds && [...new Set(nodeIds)].sort(compareIds);
  const tenant =
    input.acrossTenants || input.affinity.length === 0 ? null : tenantOfGroups(state, positions);
  const given = new Map(
    input.affinity.map((rule) => [`${rule.group}\n${rule.scope}`, { ...rule, tenant }]),
  );
  if (given.size < input.affinity.length)
    throw badInput('affinity', 'has two rules for one group and scope; keep one');
  const stays = (rule: AffinityRule) =>
    rule.tenant !== tenant || !given.has(`${rule.group}\n${rule.scope}`);

  const wanted = positions.map((position): WorkloadRules => {
    const shown = snapshot.workloads[position]!;
    const before = rulesInForce(ledger.settings.workloads, shown.id);
    return {
      ...(before ?? identityOf(shown)),
      pinned: input.pinned ?? before?.pinned ?? false,
      allowedNodeIds: allowedNodeIds ?? before?.allowedNodeIds,
      affinity: [...(before?.affinity.filter(stays) ?? []), ...given.values()],
      setAt: now,
    };
  });
  const all = evolveRules(ledger.settings.workloads ?? [], {
    type: 'rules.set',
    workloads: wanted,
  });
  refuseOversize(all);
  if (hasConstraints) refuseConflicts(context, all, positions);
  return { events: eventsFor(context, wanted), positions };
}

/** Whether a request to clear rules means one of this kind and group. */
export function isCleared({ kinds, group }: ClearRules, kind: string, ofGroup?: string | null) {
  return (kinds?.some((one) => one === kind) ?? true) && (group === undefined || group === ofGroup);
}

/** Clears the rules that match all that is given. A workload that is missing is given by its id. */
export function clearRules(context: Context, input: ClearRules): RuleChange {
  const { state } = context;
  const { index, ledger, snapshot } = state;
  const ids = new Set(
    input.workloadIds.map((id, at) =>
      findRules(ledger.settings.workloads, id)
        ? id
        : snapshot.workloads[requireWorkload(state, id, `workloadIds[${at}]`)]!.id,
    ),
  );
  const wanted = [...ids]
    .flatMap((id) => findRules(ledger.settings.workloads, id) ?? [])
    .map((rules) => ({
      ...rules,
      pinned: rules.pinned && !isCleared(input, 'PINNED'),
      allowedNodeIds: isCleared(input, 'ALLOWED_NODES') ? undefined : rules.allowedNodeIds,
      affinity: rules.affinity.filter(
        ({ mode, group }) => !isCleared(input, mode.toUpperCase(), group),
      ),
    }));
  const positions = [...ids].flatMap((id) => index.unfinishedWorkload(id) ?? []);
  return { events: eventsFor(context, wanted), positions };
}
