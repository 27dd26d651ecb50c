import { hasStatus } from '@berth/connector-kit';
import type { ScaleOrder, ScaleProgress, Scaler, ScaleRefusal } from '@berth/sdk';
import { failureOf, hasNode, isDeleting } from './machines.js';
import type { Management } from './management.js';
import { isSameFlavor, nodeGroupOf, nodeGroupsOf, POOL, type NodeGroup } from './node-group.js';
import { replicasOf, type MachineDeployment } from './objects.js';
import { machinesOf, parseTicket, ticketFor, type Ticket } from './ticket.js';

/** Controllers write a deployment's status often, and each write makes a conditional update fail. */
const ATTEMPTS = 4;

const refuse = (refused: string): ScaleRefusal => ({ refused, outOfCapacity: false });
const nameIn = ({ namespace, name }: Ticket) => `The MachineDeployment ${namespace}/${name}`;

function refusalToGrow(group: NodeGroup, target: number): ScaleRefusal | undefined {
  const { name, obstacle, maxNodes = 0 } = group;
  const why = obstacle ?? (target > maxNodes ? `its limit is ${maxNodes}` : undefined);
  return why ? refuse(`The MachineDeployment ${name} cannot grow to ${target}: ${why}`) : undefined;
}

/** For a deployment below the target: why raising it could add twice, or more than was ordered. */
function interference(deployment: MachineDeployment, ticket: Ticket): ScaleRefusal | undefined {
  const replicas = replicasOf(deployment);
  // It takes two changes to apply the order and undo it.
  const changes = (deployment.metadata.generation ?? 0) - ticket.generation;
  if (replicas >= ticket.from && changes < 2) return undefined;
  return refuse(
    `${nameIn(ticket)} was changed by something else, and has ${replicas} replicas where Berth wanted ${ticket.target}; only one scaler may own it`,
  );
}

async function ticketedDeployment(management: Management, ticket: Ticket) {
  const deployment = await management.deployment(ticket);
  return deployment?.metadata.uid === ticket.uid ? deployment : undefined;
}

async function prepare(management: Management, order: ScaleOrder) {
  const { groups } = nodeGroupsOf(await management.deployments(), management.options);
  const group = groups.find((one) => isSameFlavor(one, order));
  if (!group) {
    const where = order.zone ? ` in ${order.zone}` : '';
    return refuse(
      `No MachineDeployment is the flavor ${order.flavorId} of ${order.poolId}${where}`,
    );
  }
  const machines = await management.machines([group.deployment.metadata]);
  const ticket = ticketFor(group.deployment, machines, order.count);
  return refusalToGrow(group, ticket.target) ?? { ticket: JSON.stringify(ticket) };
}

async function send(
  management: Management,
  ticket: Ticket,
  attempt = 1,
): Promise<ScaleRefusal | undefined> {
  const deployment = await ticketedDeployment(management, ticket);
  if (!deployment) return refuse(`${nameIn(ticket)} is gone`);
  if (replicasOf(deployment) >= ticket.target) return undefined;
  const group = nodeGroupOf(deployment, management.options);
  if (!group) return refuse(`${nameIn(ticket)} no longer has the annotation ${POOL}`);
  const refusal = interference(deployment, ticket) ?? refusalToGrow(group, ticket.target);
  if (refusal) return refusal;
  try {
    await management.scale(deployment, ticket.target);
    return undefined;
  } catch (error) {
    if (hasStatus(error, 409) && attempt < ATTEMPTS) return send(management, ticket, attempt + 1);
    // A missing right, or an admission rule.
    if (hasStatus(error, 400, 403, 422)) return refuse(error.message);
    throw error;
  }
}

async function progress(management: Management, ticket: Ticket): Promise<ScaleProgress> {
  const deployment = await ticketedDeployment(management, ticket);
  if (!deployment) return { state: 'failed', delivered: 0, ...refuse(`${nameIn(ticket)} is gone`) };
  const replicas = replicasOf(deployment);
  const isShort = replicas < ticket.target;
  const undone = isShort ? interference(deployment, ticket) : undefined;
  if (isShort && !undone) return { state: 'absent' };

  const machines = machinesOf(ticket, await management.machines([ticket]));
  const coming = machines.filter((one) => !isDeleting(one) && (hasNode(one) || !failureOf(one)));
  const delivered = Math.max(0, Math.min(coming.length, replicas - ticket.from));
  if (undone) return { state: 'failed', delivered, ...undone };
  const refused = machines.map((one) => (hasNode(one) ? undefined : failureOf(one))).find(Boolean);
  // Providers word their failures freely. Whatever the cause, another flavor is the better bet.
  return refused
    ? { state: 'failed', delivered, refused, outOfCapacity: true }
    : { state: 'ordered' };
}

export function createScaler(open: (signal: AbortSignal) => Promise<Management>): Scaler {
  return {
    prepare: async (order, signal) => prepare(await open(signal), order),
    send: async (_, ticket, signal) => send(await open(signal), parseTicket(ticket)),
    progress: async (_, ticket, signal) => progress(await open(signal), parseTicket(ticket)),
  };
}
