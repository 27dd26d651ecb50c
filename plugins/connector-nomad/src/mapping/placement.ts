// Where a job lets Nomad put an allocation. What Berth cannot test is named.
import type { AffinityRule, SpreadRule, WorkloadInput } from '@berth/sdk';
import type { Constraint, Job, TaskGroup } from '../api/jobs.js';
import {
  constraintTest,
  datacenterTest,
  describe,
  hostNetworksFor,
  implicitTests,
  isVariable,
  targetOf,
} from './node-tests.js';
import { MAX_PORTS, staticPortsOf } from './ports.js';
import type { Requirements } from './requirements.js';
import { asLine } from './text.js';

/** The model takes 64 of each. */
const MAX_RULES = 60;

export type Placement = Pick<
  WorkloadInput,
  'nodeSelector' | 'nodeAffinity' | 'affinity' | 'spread' | 'unchecked'
>;

/** Given for the constraints that allow one allocation on a node or in a datacenter. */
function apartBy({ LTarget, Operand, RTarget }: Constraint): AffinityRule['scope'] | undefined {
  if (Operand === 'distinct_hosts') return 'node';
  if (Operand !== 'distinct_property' || (RTarget !== '' && RTarget !== '1')) return undefined;
  if (LTarget === '${node.unique.id}') return 'node';
  return LTarget === '${node.datacenter}' ? 'zone' : undefined;
}

/** Every node has these, also one that is yet to be bought. */
const OWN_NAMES = ['${node.unique.id}', '${node.unique.name}', '${attr.unique.hostname}'];

/** Any other `distinct_property`. Nomad counts the allocations on every node, even on one that the job no longer selects. */
function spreadOf(
  { LTarget, Operand, RTarget }: Constraint,
  group: string,
  requirements: Requirements,
): SpreadRule | undefined {
  const target = Operand === 'distinct_property' && isVariable(LTarget) && targetOf(LTarget);
  if (!target || !/^([1-9]\d{0,8})?$/.test(RTarget)) return undefined;
  const isByNode = OWN_NAMES.includes(LTarget) && requirements.isUnique(target);
  return {
    group,
    scope: 'node',
    ...(!isByNode && { topologyKey: requirements.labelFor(target) }),
    maxSkew: 1,
    maxPerDomain: Number(RTarget || 1),
    nodeAffinity: [],
  };
}

const isSwitchedOff = ({ Operand, RTarget }: Constraint) =>
  Operand === 'distinct_hosts' && /^(false|f|0)$/i.test(RTarget);

function untestedNeeds(group: TaskGroup, suffix: string | undefined): string[] {
  const resources = group.Tasks.flatMap((task) => task.Resources ?? []);
  return [
    ...(resources.some((one) => one.Cores) ? ['reserved cores'] : []),
    ...(resources.some((one) => one.Devices.length > 0) ? ['devices'] : []),
    ...(staticPortsOf(group).length > MAX_PORTS ? [`static ports beyond ${MAX_PORTS}`] : []),
    ...hostNetworksFor(group)
      .filter(isVariable)
      .map((name) => `host network ${name}`),
    ...Object.values(group.Volumes).flatMap(({ Type, Source, PerAlloc }) => {
      if (Type !== 'host') return `${Type.toUpperCase()} volume ${Source}`;
      return PerAlloc && !suffix ? `host volume ${Source} for each allocation` : [];
    }),
  ];
}

/** Given only where a volume makes the group's allocations differ in where they may go. */
export function volumeSuffixOf({ Volumes }: TaskGroup, allocationName: string) {
  const hasOwnVolume = Object.values(Volumes).some(({ PerAlloc }) => PerAlloc);
  return hasOwnVolume ? /\[\d+\]$/.exec(allocationName)?.[0] : undefined;
}

/** `jobName` is unique in the cluster. `suffix` ends the allocation's name, as in `[2]`, where that is known. */
export function placementOf(
  jobName: string,
  job: Job,
  group: TaskGroup,
  requirements: Requirements,
  suffix?: string,
): Placement {
  const tests = [datacenterTest(job.Datacenters), ...implicitTests(group, suffix)];
  const affinity = new Map<string, AffinityRule>();
  const spread: SpreadRule[] = [];
  const untested = untestedNeeds(group, suffix);
  const inGroup = [...group.Constraints, ...group.Tasks.flatMap((task) => task.Constraints)];

  for (const constraint of [...job.Constraints, ...inGroup].filter((one) => !isSwitchedOff(one))) {
    // At a job's level it counts all of the job's allocations, whatever their group.
    const members = inGroup.includes(constraint) ? `${jobName} ${group.Name}` : jobName;
    const [test, scope] = [constraintTest(constraint), apartBy(constraint)];
    if (test) tests.push(test);
    else if (scope) {
      const name = asLine(`${members} by ${scope}`);
      affinity.set(name, { group: name, mode: 'apart', scope, strict: true });
    } else {
      const rule = spreadOf(constraint, asLine(members), requirements);
      if (rule) spread.push(rule);
      else untested.push(describe(constraint));
    }
  }

  const required = [...new Set(tests.flatMap((test) => requirements.for(test) ?? []))];
  const unchecked = [...new Set(untested.map(asLine))];
  const hasMore = Math.max(required.length, spread.length, unchecked.length) > MAX_RULES;
  const nodePool = job.NodePool || 'default';
  return {
    nodeSelector: nodePool === 'all' ? {} : { node_pool: nodePool },
    nodeAffinity: required.length > 0 ? [{ matchExpressions: required.slice(0, MAX_RULES) }] : [],
    affinity: [...affinity.values()],
    ...(spread.length > 0 && { spread: spread.slice(0, MAX_RULES) }),
    unchecked: [...unchecked.slice(0, MAX_RULES), ...(hasMore ? ['further constraints'] : [])],
  };
}
