import { plural, type ListedWorkload } from '@berth/engine';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { withoutEmptyColumns } from '../cluster/figures.js';
import { chosenRules, readWorkloads, WORKLOAD, type WorkloadsFlags } from '../cluster/workloads.js';
import { formatTable, oneLine, print, printJson, printNote } from '../output.js';

export type Change = 'pin' | 'apart' | 'together' | 'only-on' | 'clear';

export interface RuleFlags extends ServerFlags {
  readonly cluster: string;
  readonly group?: string;
  readonly scope?: string;
  readonly soft?: boolean;
  readonly acrossTenants?: boolean;
  readonly node?: readonly string[];
  readonly kind?: readonly string[];
}

interface RuleChange {
  readonly workloads: readonly ListedWorkload[];
  readonly cancelledActionIds: readonly string[];
  readonly warnings: readonly string[];
}

const RESULT = `{ workloads ${WORKLOAD} cancelledActionIds warnings }`;
const SET = `mutation ($cluster: ID!, $workloads: [ID!]!, $pinned: Boolean, $nodes: [ID!], $affinity: [AffinityInput!], $acrossTenants: Boolean) {
  setWorkloadRules(clusterId: $cluster, workloadIds: $workloads, pinned: $pinned, allowedNodeIds: $nodes, affinity: $affinity, acrossTenants: $acrossTenants) ${RESULT} }`;
const CLEAR = `mutation ($cluster: ID!, $workloads: [ID!]!, $kinds: [WorkloadRuleKind!], $group: ID) {
  clearWorkloadRules(clusterId: $cluster, workloadIds: $workloads, kinds: $kinds, group: $group) ${RESULT} }`;

/** GraphQL's kinds, where they are not named as the commands are. */
const KINDS: Readonly<Record<string, string>> = { PIN: 'PINNED', ONLY_ON: 'ALLOWED_NODES' };

function variablesOf(change: Change, flags: RuleFlags): object {
  const { group, scope, soft, acrossTenants, node: nodes, kind } = flags;
  if (change === 'clear') return { group, kinds: kind?.map((one) => KINDS[one] ?? one) };
  if (change === 'pin') return { pinned: true };
  if (change === 'only-on') return { nodes };
  return { affinity: [{ group, mode: change.toUpperCase(), scope, strict: !soft }], acrossTenants };
}

function formatRules(workloads: readonly ListedWorkload[]): string {
  const rows = byName(workloads, ({ name, id }) => `${name}\t${id}`).flatMap((workload) => {
    const { name, id, nodeName } = workload;
    const rules = chosenRules(workload).map(({ description, tenant, source }) => [
      description,
      tenant ?? '-',
      source.toLowerCase(),
    ]);
    return (rules.length > 0 ? rules : [['none', '-', '-']]).map((rule) => [
      name,
      id === name ? '-' : id,
      nodeName,
      ...rule,
    ]);
  });
  const head = ['Workload', 'Id', 'Node', 'Rule', "Group's tenant", 'From'];
  return formatTable(withoutEmptyColumns([head, ...rows]));
}

export async function showRules(flags: WorkloadsFlags): Promise<void> {
  const { workloads } = await readWorkloads(flags, true);
  if (flags.json) printJson(workloads);
  else
    print(workloads.length > 0 ? formatRules(workloads) : 'No workload that matches has a rule.');
}

export async function changeRules(
  change: Change,
  workloads: readonly string[],
  flags: RuleFlags,
): Promise<void> {
  const client = await Client.fromFlags(flags);
  const result = await client.request<RuleChange>(change === 'clear' ? CLEAR : SET, {
    cluster: flags.cluster,
    workloads,
    ...variablesOf(change, flags),
  });
  const cancelled = result.cancelledActionIds.length;
  if (flags.json) printJson(result);
  else {
    print(result.workloads.length > 0 ? formatRules(result.workloads) : 'The rules are cleared.');
    if (cancelled > 0) print(`\nCancelled ${plural(cancelled, 'step')} for the new rules.`);
  }
  for (const warning of result.warnings) printNote(`warning: ${oneLine(warning)}`);
}
