import { z } from '@berth/sdk';

/** For the options of each connector. Berth touches no node unless the user has said so. */
export const removalOptions = {
  nodeRemoval: z
    .enum(['client', 'drain', 'delete'])
    .default('client')
    .describe(
      'What Berth does with a node that is to go. With `client` it does nothing, and your client drains and deletes the node. With `drain` it drains the node, and your client deletes the machine. With `delete` it does both. The last two need further rights.',
    ),
  drainTimeoutSeconds: z
    .number()
    .positive()
    .default(600)
    .describe(
      "How long a drain may go on after its last eviction, or after a pod's grace period, before the node is given back.",
    ),
};

export type RemovalOptions = z.output<z.ZodObject<typeof removalOptions>>;
