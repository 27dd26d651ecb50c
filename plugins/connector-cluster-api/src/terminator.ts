// Deletes one Machine: it is annotated, and then its deployment's replicas are lowered by one.
import { setTimeout as sleep } from 'node:timers/promises';
import { hasStatus } from '@berth/connector-kit';
import type { Kubernetes } from '@berth/kubernetes';
import {
  ConnectorError,
  z,
  type Drainer,
  type TerminationOrder,
  type TerminationProgress,
  type Terminator,
} from '@berth/sdk';
import { deploymentNameOf, isDeleting } from './machines.js';
import type { Management } from './management.js';
import { nodeGroupOf, nodeGroupsOf } from './node-group.js';
import { replicasOf, type Machine, type MachineDeployment } from './objects.js';
import {
  cannotShrink,
  DELETE_MACHINE,
  markFor,
  markOn,
  obstacleToShrinking,
  ownerOf,
  targetFinder,
  type Target,
} from './shrinking.js';

/** Controllers write these objects often, and each write makes a conditional update fail. */
const ATTEMPTS = 5;
/** The MachineSet's controller reads Machines from a cache, which must show the annotation before it acts. */
const CACHE_LAG_MS = 500;

const ticketSchema = z.object({
  namespace: z.string().optional(),
  name: z.string(),
  uid: z.string().optional(),
  /** It rises with each change to the deployment's spec, so the replicas are lowered only once. */
  generation: z.number().optional(),
  machine: z.object({ name: z.string(), uid: z.string().optional() }),
});

type Ticket = z.output<typeof ticketSchema>;
type Open = (signal: AbortSignal) => Promise<Management>;

const parseTicket = (text: string): Ticket => ticketSchema.parse(JSON.parse(text));
const liveAmong = (machines: readonly Machine[]) => machines.filter((one) => !isDeleting(one));

/** The MachineSet is about to delete a Machine. */
const hasExcess = (deployment: MachineDeployment, machines: readonly Machine[]) =>
  liveAmong(machines).length > replicasOf(deployment);

async function readGroups(management: Management) {
  const { groups } = nodeGroupsOf(await management.deployments(), management.options);
  const machines = await management.machines(groups.map(({ deployment }) => deployment.metadata));
  return { groups, machines };
}

/** With a second MachineSet, the deployment may take the replica from that one. */
async function obstacleIn(management: Management, target: Target, order: TerminationOrder) {
  const { group, machine } = target;
  const obstacle = obstacleToShrinking(target, order.aheadIds);
  if (obstacle) return obstacle;
  const sets = await management.machineSets(group.deployment.metadata);
  const [set, another] = sets.filter((one) => replicasOf(one) > 0);
  return another || !set || set.metadata.name !== ownerOf(machine)
    ? cannotShrink(group, 'its replicas are not all in the MachineSet of this Machine')
    : undefined;
}

/** Just before the write, Berth's own earlier terminations must have taken effect too. */
function lastObstacleIn({ machine, group, machines }: Target): string | undefined {
  const { deployment, name } = group;
  const live = liveAmong(machines);
  const marked = live.find((one) => one !== machine && markOn(one) !== undefined);
  if (marked)
    return cannotShrink(
      group,
      `its Machine ${marked.metadata.name} is annotated ${DELETE_MACHINE}`,
    );
  if (live.length !== replicasOf(deployment))
    return cannotShrink(
      group,
      `it has ${live.length} Machines for ${replicasOf(deployment)} replicas`,
    );
  // A rollout may be about to begin.
  if ((deployment.status?.observedGeneration ?? 0) < (deployment.metadata.generation ?? 0))
    throw new ConnectorError(`Cluster API has yet to act on the last change to ${name}`);
  return undefined;
}

/** The node's Machine, or why it cannot be deleted. */
async function findTarget(
  workload: Kubernetes,
  management: Management,
  order: TerminationOrder,
  signal: AbortSignal,
): Promise<Target | string> {
  const node = (await workload.nodes(signal)).find(({ name }) => name === order.nodeId);
  if (!node) return 'Kubernetes no longer knows the node';
  const { groups, machines } = await readGroups(management);
  const target = targetFinder(groups, machines)(node);
  if (typeof target === 'string') return target;
  const fix = await management.fixForRights(
    management.rightsToDelete(target.group.deployment.metadata),
  );
  if (fix) return `Berth may not delete the node's Machine; ${fix}`;
  return (await obstacleIn(management, target, order)) ?? target;
}

async function look(management: Management, order: TerminationOrder, ticket: Ticket) {
  const found = await management.deployment(ticket);
  const deployment = found?.metadata.uid === ticket.uid ? found : undefined;
  const machines = await management.machines([ticket]);
  const machine = machines.find(
    ({ metadata }) => metadata.name === ticket.machine.name && metadata.uid === ticket.machine.uid,
  );
  const isUnchanged =
    deployment !== undefined && deployment.metadata.generation === ticket.generation;
  const isMarked = machine !== undefined && markOn(machine) === markFor(order.decisionId);
  const waitingFor = `Cluster API to delete the Machine ${ticket.machine.name}`;
  let progress: TerminationProgress = { state: 'absent' };
  if (!machine) {
    const note = 'Something else has deleted its Machine, so Cluster API will replace that.';
    progress = { state: 'deleted', ...(isUnchanged && { note }) };
  } else if (isDeleting(machine)) progress = { state: 'deleting', waitingFor };
  else if (isMarked && deployment && hasExcess(deployment, machines))
    progress = { state: 'requested', waitingFor };
  return { deployment, machines, machine, isUnchanged, isMarked, progress };
}

async function send(
  management: Management,
  order: TerminationOrder,
  ticket: Ticket,
  attempt = 1,
): Promise<{ refused: string } | undefined> {
  const { deployment, machines, machine, isUnchanged, isMarked, progress } = await look(
    management,
    order,
    ticket,
  );
  if (!machine || progress.state !== 'absent') return undefined;
  const group = deployment && isUnchanged && nodeGroupOf(deployment, management.options);
  if (!group)
    return {
      refused: `the MachineDeployment ${ticket.namespace}/${ticket.name} was changed by something else`,
    };
  const target = { machine, group, machines };
  const refused = (await obstacleIn(management, target, order)) ?? lastObstacleIn(target);
  if (refused) return { refused };
  if (Date.now() >= (order.expiresAt ?? Infinity) || attempt > ATTEMPTS)
    throw new ConnectorError(`The replicas of ${group.name} could not be lowered in time`);
  try {
    if (isMarked) {
      await management.scale(deployment, replicasOf(deployment) - 1);
      return undefined;
    }
    await management.annotate(machine, DELETE_MACHINE, markFor(order.decisionId));
    await sleep(CACHE_LAG_MS);
  } catch (error) {
    // A missing right, or an admission rule.
    if (hasStatus(error, 400, 403, 422)) return { refused: error.message };
    if (!hasStatus(error, 409)) throw error;
  }
  return send(management, order, ticket, attempt + 1);
}

export function createTerminator(workload: Kubernetes, open: Open): Terminator {
  return {
    async obstacle(order, signal) {
      const target = await findTarget(workload, await open(signal), order, signal);
      return typeof target === 'string' ? target : undefined;
    },
    async prepare(order, signal) {
      const target = await findTarget(workload, await open(signal), order, signal);
      if (typeof target === 'string') return { refused: target };
      const refused = lastObstacleIn(target);
      if (refused) return { refused };
      const { namespace, name, uid, generation } = target.group.deployment.metadata;
      const machine = { name: target.machine.metadata.name, uid: target.machine.metadata.uid };
      return {
        ticket: JSON.stringify({ namespace, name, uid, generation, machine } satisfies Ticket),
      };
    },
    send: async (order, ticket, signal) => send(await open(signal), order, parseTicket(ticket)),
    progress: async (order, ticket, signal) =>
      (await look(await open(signal), order, parseTicket(ticket))).progress,
  };
}

/** A node that is given back also loses the annotation on its Machine, or the next shrink would take it. */
export function withUnmarking(drainer: Drainer, open: Open): Drainer {
  return {
    ...drainer,
    async restore(order, signal) {
      const restored = await drainer.restore(order, signal);
      const management = await open(signal);
      const { groups, machines } = await readGroups(management);
      for (const { deployment } of groups) {
        const own = machines.filter((one) => deploymentNameOf(one) === deployment.metadata.name);
        const marked = liveAmong(own).find(
          (one) =>
            one.status?.nodeRef?.name === order.nodeId && markOn(one) === markFor(order.decisionId),
        );
        // With the replicas lowered already, a Machine that still has work would go in its place.
        if (marked && !hasExcess(deployment, own))
          await management.annotate(marked, DELETE_MACHINE, null);
      }
      return restored;
    },
  };
}
