// A MachineDeployment cannot be told which Machine to delete. Its MachineSet takes those that are
// deleting first, and then those with an annotation. These are the cases in which that could miss.
import { groupBy } from '@berth/connector-kit';
import type { KubernetesNode } from '@berth/kubernetes';
import { deploymentNameOf, failureOf, hasNode, isDeleting } from './machines.js';
import { GROUP } from './management.js';
import { POOL, type NodeGroup } from './node-group.js';
import { conditionIn, replicasOf, type Machine, type MachineDeployment } from './objects.js';

export const DELETE_MACHINE = `${GROUP}/delete-machine`;
const OWN_MARK = 'berth ';

/** Cluster API reads only the annotation's key, so the value can say who set it. */
export const markFor = (decisionId: string) => OWN_MARK + decisionId;
export const markOn = ({ metadata }: Machine) => metadata.annotations?.[DELETE_MACHINE];
const isMarkedByBerth = (machine: Machine) => markOn(machine)?.startsWith(OWN_MARK) === true;

export const ownerOf = ({ metadata }: Machine) =>
  metadata.ownerReferences?.find(({ controller }) => controller)?.name;

/** A node's Machine, with the rest of its deployment. */
export interface Target {
  readonly machine: Machine;
  readonly group: NodeGroup;
  readonly machines: readonly Machine[];
}

function isRollingOut(deployment: MachineDeployment): boolean {
  const { replicas = 0, upToDateReplicas, updatedReplicas } = deployment.status ?? {};
  const isBehind = (upToDateReplicas ?? updatedReplicas ?? replicas) < replicas;
  return isBehind || conditionIn(deployment, 'RollingOut')?.status === 'True';
}

/** Older versions of Cluster API rank an unhealthy Machine with an annotated one. */
function troubleWith(machine: Machine): string | undefined {
  if (isDeleting(machine)) return 'is being deleted by someone else';
  if (markOn(machine) !== undefined) return `is annotated ${DELETE_MACHINE}`;
  if (failureOf(machine)) return 'has failed';
  if (!hasNode(machine)) return 'has no node yet';
  const isUnhealthy = ['NodeHealthy', 'HealthCheckSucceeded'].some(
    (type) => conditionIn(machine, type)?.status === 'False',
  );
  return isUnhealthy ? 'is unhealthy' : undefined;
}

function whyUnsettled({ deployment, obstacle }: NodeGroup, machines: readonly Machine[]) {
  if (obstacle) return obstacle;
  if (isRollingOut(deployment)) return 'it is rolling out';
  const others = machines.filter((machine) => !isMarkedByBerth(machine));
  const troubled = others.find(troubleWith);
  if (troubled) return `its Machine ${troubled.metadata.name} ${troubleWith(troubled)!}`;
  if (new Set(others.map(ownerOf)).size > 1) return 'its Machines belong to several MachineSets';
  // Berth may or may not have lowered the replicas yet for a Machine that it has marked.
  const replicas = replicasOf(deployment);
  return replicas < others.length || replicas > machines.length
    ? `it has ${machines.length} Machines for ${replicas} replicas`
    : undefined;
}

export const cannotShrink = ({ name }: NodeGroup, why: string) =>
  `the MachineDeployment ${name} cannot shrink: ${why}`;

/** Why the deployment cannot lose one more Machine, beyond those of the nodes in `aheadIds`. */
export function obstacleToShrinking(
  { machine, group, machines }: Target,
  aheadIds: readonly string[] = [],
): string | undefined {
  const staying = machines.filter(
    (one) =>
      one !== machine &&
      !isMarkedByBerth(one) &&
      !aheadIds.includes(one.status?.nodeRef?.name ?? ''),
  );
  const { minNodes = 0 } = group;
  const why =
    whyUnsettled(group, machines) ??
    (staying.length < minNodes ? `its minimum is ${minNodes}` : undefined);
  return why && cannotShrink(group, why);
}

/** Goes by the Machine's own word alone, where a read also goes by names and addresses. Otherwise it says why it cannot. */
export function targetFinder(groups: readonly NodeGroup[], machines: readonly Machine[]) {
  const byNode = groupBy(machines, ({ status }) => status?.nodeRef?.name);
  const byDeployment = groupBy(machines, deploymentNameOf);
  return ({ name, providerID }: KubernetesNode): Target | string => {
    const [machine, another] = byNode.get(name) ?? [];
    const deploymentName = machine && deploymentNameOf(machine);
    const group = groups.find(({ deployment }) => deployment.metadata.name === deploymentName);
    if (!machine || !group) return `no Machine of a MachineDeployment with ${POOL} names the node`;
    const { metadata, spec } = machine;
    if (another)
      return `the Machines ${metadata.name} and ${another.metadata.name} both name the node`;
    if (providerID && spec?.providerID && providerID !== spec.providerID)
      return `the node and its Machine ${metadata.name} have different provider IDs`;
    if (metadata.annotations?.[`${GROUP}/paused`] !== undefined)
      return `its Machine ${metadata.name} is paused`;
    return { machine, group, machines: byDeployment.get(deploymentName)! };
  };
}

/** Says why a plan must keep a node. Each deployment is judged once, apart from its marked Machines. */
export function keeperOf(groups: readonly NodeGroup[], machines: readonly Machine[]) {
  const targetOf = targetFinder(groups, machines);
  const verdicts = new Map<NodeGroup, string | undefined>();
  return (node: KubernetesNode): string | undefined => {
    const target = targetOf(node);
    if (typeof target === 'string') return target;
    if (isMarkedByBerth(target.machine)) return obstacleToShrinking(target);
    if (!verdicts.has(target.group)) verdicts.set(target.group, obstacleToShrinking(target));
    return verdicts.get(target.group);
  };
}
