// Where a job lets Nomad put an allocation. What has no exact match in Berth's model is named.
import type { AffinityRule, Requirement, WorkloadInput } from '@berth/sdk';
import type { Constraint, Job, TaskGroup } from '../api/jobs.js';
import { NO_CLASS } from './nodes.js';
import { asLine } from './text.js';

/** The model takes 64 of each. */
const MAX_RULES = 60;

const LABEL_BY_TARGET = new Map([
  ['${node.unique.id}', 'node_id'],
  ['${node.unique.name}', 'node_name'],
  ['${node.class}', 'node_class'],
  ['${node.pool}', 'node_pool'],
  ['${node.datacenter}', 'datacenter'],
]);

export type Placement = Pick<
  WorkloadInput,
  'nodeSelector' | 'nodeAffinity' | 'affinity' | 'unchecked'
>;

export function unsurveyedPlacement(nodePool: string): Placement {
  return { nodeSelector: { node_pool: nodePool }, unchecked: ['job constraints (not read)'] };
}

function toRequirement({ LTarget, Operand, RTarget }: Constraint): Requirement | undefined {
  const key = LABEL_BY_TARGET.get(LTarget);
  if (key === undefined || RTarget.startsWith('${')) return undefined;
  const asLabel = (value: string) => (key === 'node_class' && !value ? NO_CLASS : asLine(value));
  if (['=', '==', 'is'].includes(Operand))
    return { key, operator: 'In', values: [asLabel(RTarget)] };
  if (['!=', 'not'].includes(Operand))
    return { key, operator: 'NotIn', values: [asLabel(RTarget)] };
  if (Operand === 'set_contains_any')
    return { key, operator: 'In', values: RTarget.split(',').map((one) => asLabel(one.trim())) };
  return undefined;
}

function spreadOf({ LTarget, Operand, RTarget }: Constraint): AffinityRule['scope'] | undefined {
  if (Operand === 'distinct_hosts') return 'node';
  const isOnePerValue = Operand === 'distinct_property' && (RTarget === '' || RTarget === '1');
  return isOnePerValue && LTarget === '${node.datacenter}' ? 'zone' : undefined;
}

const isSwitchedOff = ({ Operand, RTarget }: Constraint) =>
  Operand === 'distinct_hosts' && /^(false|f|0)$/i.test(RTarget);

/** In Nomad's patterns only `*` is special. */
function matchesPattern(pattern: string, name: string): boolean {
  const literals = pattern.split('*').map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`).test(name);
}

function datacenterRequirement(patterns: string[], known: readonly string[]): Requirement[] {
  if (patterns.length === 0 || patterns.includes('*')) return [];
  const matches = known.filter((name) => patterns.some((one) => matchesPattern(one, name)));
  const values = matches.length > 0 ? matches : patterns.map(asLine);
  return [{ key: 'datacenter', operator: 'In', values }];
}

function otherNeeds({ Networks, Volumes, Tasks }: TaskGroup): string[] {
  const resources = Tasks.flatMap((task) => task.Resources ?? []);
  const networks = [...Networks, ...resources.flatMap((one) => one.Networks)];
  const needs = {
    'task drivers': true,
    'ephemeral disk': true,
    'static ports': networks.some((network) => network.ReservedPorts.length > 0),
    'reserved cores': resources.some((one) => one.Cores),
    devices: resources.some((one) => one.Devices.length > 0),
    volumes: Object.keys(Volumes ?? {}).length > 0,
  };
  return Object.entries(needs).flatMap(([need, applies]) => (applies ? need : []));
}

/** `jobName` is unique in the cluster, and `datacenters` are those that have a node. */
export function placementOf(
  jobName: string,
  job: Job,
  group: TaskGroup,
  datacenters: readonly string[],
): Placement {
  const requirements = datacenterRequirement(job.Datacenters, datacenters);
  const affinity = new Map<string, AffinityRule>();
  const unchecked = new Set(otherNeeds(group));
  const inGroup = [...group.Constraints, ...group.Tasks.flatMap((task) => task.Constraints)];

  for (const constraint of [...job.Constraints, ...inGroup].filter((one) => !isSwitchedOff(one))) {
    const [requirement, scope] = [toRequirement(constraint), spreadOf(constraint)];
    if (requirement && requirements.length < MAX_RULES) {
      requirements.push(requirement);
    } else if (scope) {
      // At a job's level it keeps all of the job's allocations apart, whatever their group.
      const members = inGroup.includes(constraint) ? `${jobName} ${group.Name}` : jobName;
      const name = asLine(`${members} by ${scope}`);
      affinity.set(name, { group: name, mode: 'apart', scope, strict: true });
    } else {
      const { LTarget, Operand, RTarget } = constraint;
      const words = asLine(['constraint', LTarget, Operand, RTarget].filter(Boolean).join(' '));
      unchecked.add(unchecked.size < MAX_RULES ? words : 'further constraints');
    }
  }

  const nodePool = job.NodePool || 'default';
  return {
    nodeSelector: nodePool === 'all' ? {} : { node_pool: nodePool },
    nodeAffinity: requirements.length > 0 ? [{ matchExpressions: requirements }] : [],
    affinity: [...affinity.values()],
    unchecked: [...unchecked],
  };
}
