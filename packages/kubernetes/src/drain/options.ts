import { z } from '@berth/sdk';

/** For the options of each connector. Berth touches no node unless the user has said so. */
export const removalOptions = {
  nodeRemoval: z
    .enum(['client', 'drain', 'delete'])
    .default('client')
    .describe(
      'What Berth does with a node that is to go: hand it to the `client`, `drain` it first, or also `delete` its machine.',
    ),
  drainTimeoutSeconds: z
    .number()
    .positive()
    .default(600)
    .describe('How long a drain may go without an eviction before the node is given back.'),
};

export type RemovalOptions = z.output<z.ZodObject<typeof removalOptions>>;
