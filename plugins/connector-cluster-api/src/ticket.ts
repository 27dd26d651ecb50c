import { compareIds, z } from '@berth/sdk';
import { isDeleting } from './machines.js';
import { replicasOf, type Machine, type MachineDeployment } from './objects.js';

const ticketSchema = z.object({
  namespace: z.string().optional(),
  name: z.string(),
  uid: z.string().optional(),
  /** It rises by one with each change to the deployment's spec. */
  generation: z.number(),
  from: z.number(),
  target: z.number(),
  /** When the newest earlier Machine was made, and the Machines of that same second. */
  newest: z.string(),
  known: z.array(z.string()),
  /** Machines that earlier orders had yet to get. */
  owed: z.number(),
});

/** An order as an absolute size, with what it takes to tell its Machines from the others. */
export type Ticket = z.output<typeof ticketSchema>;

export const parseTicket = (text: string): Ticket => ticketSchema.parse(JSON.parse(text));

const madeAt = ({ metadata }: Machine) => metadata.creationTimestamp ?? '';

export function ticketFor(
  deployment: MachineDeployment,
  machines: readonly Machine[],
  count: number,
): Ticket {
  const { namespace, name, uid, generation = 0 } = deployment.metadata;
  const from = replicasOf(deployment);
  const newest = machines.map(madeAt).sort(compareIds).at(-1) ?? '';
  const known = machines.filter((one) => madeAt(one) === newest).map((one) => one.metadata.name);
  const owed = Math.max(0, from - machines.filter((one) => !isDeleting(one)).length);
  return { namespace, name, uid, generation, from, target: from + count, newest, known, owed };
}

/** The Machines made for this order. Nothing marks them, so it goes by their order of creation. */
export function machinesOf(ticket: Ticket, machines: readonly Machine[]): Machine[] {
  const { newest, known, owed, from, target } = ticket;
  const place = (machine: Machine) => `${madeAt(machine)} ${machine.metadata.name}`;
  return machines
    .filter((one) => madeAt(one) >= newest && !known.includes(one.metadata.name))
    .sort((a, b) => compareIds(place(a), place(b)))
    .slice(owed, owed + target - from);
}
