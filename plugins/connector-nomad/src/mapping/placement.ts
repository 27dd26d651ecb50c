// Where a job lets Nomad put an allocation. What Berth cannot test is named.
import type { AffinityRule, WorkloadInput } from '@berth/sdk';
import type { Constraint, Job, TaskGroup } from '../api/jobs.js';
import {
  constraintTest,
  datacenterTest,
  describe,
  hostNetworksFor,
  implicitTests,
  isVariable,
} from './node-tests.js';
import type { Requirements } from './requirements.js';
import { asLine } from './text.js';

/** The model takes 64 of each. */
const MAX_RULES = 60;

export type Placement = Pick<
  WorkloadInput,
  'nodeSelector' | 'nodeAffinity' | 'affinity' | 'unchecked'
>;

function spreadOf({ LTarget, Operand, RTarget }: Constraint): AffinityRule['scope'] | undefined {
  if (Operand === 'distinct_hosts') return 'node';
  if (Operand !== 'distinct_property' || (RTarget !== '' && RTarget !== '1')) return undefined;
  if (LTarget === '${node.unique.id}') return 'node';
  return LTarget === '${node.datacenter}' ? 'zone' : undefined;
}

const isSwitchedOff = ({ Operand, RTarget }: Constraint) =>
  Operand === 'distinct_hosts' && /^(false|f|0)$/i.test(RTarget);

function untestedNeeds(group: TaskGroup): string[] {
  const resources = group.Tasks.flatMap((task) => task.Resources ?? []);
  return [
    ...(resources.some((one) => one.Cores) ? ['reserved cores'] : []),
    ...(resources.some((one) => one.Devices.length > 0) ? ['devices'] : []),
    ...hostNetworksFor(group)
      .filter(isVariable)
      .map((name) => `host network ${name}`),
    ...Object.values(group.Volumes).flatMap(({ Type, Source, PerAlloc }) => {
      if (Type !== 'host') return `${Type.toUpperCase()} volume ${Source}`;
      return PerAlloc ? `host volume ${Source} for each allocation` : [];
    }),
  ];
}

/** `jobName` is unique in the cluster. */
export function placementOf(
  jobName: string,
  job: Job,
  group: TaskGroup,
  requirements: Requirements,
): Placement {
  const tests = [datacenterTest(job.Datacenters), ...implicitTests(group)];
  const affinity = new Map<string, AffinityRule>();
  const untested = untestedNeeds(group);
  const inGroup = [...group.Constraints, ...group.Tasks.flatMap((task) => task.Constraints)];

  for (const constraint of [...job.Constraints, ...inGroup].filter((one) => !isSwitchedOff(one))) {
    const [test, scope] = [constraintTest(constraint), spreadOf(constraint)];
    if (test) tests.push(test);
    else if (scope) {
      // At a job's level it keeps all of the job's allocations apart, whatever their group.
      const members = inGroup.includes(constraint) ? `${jobName} ${group.Name}` : jobName;
      const name = asLine(`${members} by ${scope}`);
      affinity.set(name, { group: name, mode: 'apart', scope, strict: true });
    } else untested.push(describe(constraint));
  }

  const required = [...new Set(tests.flatMap((test) => requirements.for(test) ?? []))];
  const unchecked = [...new Set(untested.map(asLine))];
  const hasMore = Math.max(required.length, unchecked.length) > MAX_RULES;
  const nodePool = job.NodePool || 'default';
  return {
    nodeSelector: nodePool === 'all' ? {} : { node_pool: nodePool },
    nodeAffinity: required.length > 0 ? [{ matchExpressions: required.slice(0, MAX_RULES) }] : [],
    affinity: [...affinity.values()],
    unchecked: [...unchecked.slice(0, MAX_RULES), ...(hasMore ? ['further constraints'] : [])],
  };
}
