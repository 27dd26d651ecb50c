import { ConnectorError, z } from '@berth/sdk';

const count = z.int().min(0);

/** The size to ask for, and how the pool looked when it was worked out. */
const ticketSchema = z.object({
  poolUid: z.string(),
  group: z.string(),
  /** The whole pool's size with the order. */
  poolTarget: count.min(1),
  before: z.object({
    poolSize: count,
    groupTarget: count.optional(),
    /** The pool's size less the other groups' targets. */
    groupShare: z.int(),
    unpaidNodes: count,
    /** The nodes of this flavor and zone that exist or are due ahead of the order's. */
    nodesAhead: count,
    faults: z.array(z.string()),
  }),
});

export type Ticket = z.output<typeof ticketSchema>;

export function readTicket(text: string): Ticket {
  try {
    return ticketSchema.parse(JSON.parse(text));
  } catch {
    throw new ConnectorError("the order's ticket was not written by the cce connector");
  }
}
