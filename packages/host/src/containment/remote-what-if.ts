import {
  messageOf,
  parseInput,
  workloadSpecFields,
  z,
  type ClusterView,
  type Loads,
} from '@berth/sdk';
import type { FromPlugin, WhatIfReply } from './protocol.js';

const { cpuCores, memoryMiB, extra, affinity, spread, hostPorts } = workloadSpecFields;
/** Text here is an id given by mistake, and an id of digits must not be read as a position. */
const position = z
  .custom((given) => typeof given !== 'string', 'must be a position in its list, not an id')
  .pipe(z.int().min(0));

/**
 * A change is tried on the state that Berth goes on deciding with. One that failed halfway, on a
 * NaN for instance, could not be undone, so all that it charges is checked first.
 */
const changeSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('move'),
    workload: position,
    node: position,
    park: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('place'),
    node: position,
    workload: z.looseObject({
      cpuCores,
      memoryMiB,
      extra,
      affinity,
      spread,
      hostPorts,
      disks: z.array(z.looseObject({ sizeGiB: z.number().min(0).max(Number.MAX_SAFE_INTEGER) })),
    }),
  }),
]);

/** Answers a `whatIf` call that came from a plugin's process. */
export function serveWhatIf(
  view: ClusterView,
  request: unknown,
  { whatIf, argument }: Extract<FromPlugin, { whatIf: unknown }>,
): WhatIfReply {
  try {
    const checked =
      whatIf === 'apply' ? parseInput(changeSchema, argument, 'whatIf.apply') : argument;
    const value = view.whatIf[whatIf](checked as never);
    const changes = whatIf === 'apply' || whatIf === 'undo';
    return changes
      ? { value, nodes: view.nodes, loads: (request as { loads?: Loads } | undefined)?.loads }
      : { value };
  } catch (error) {
    return { thrown: messageOf(error) };
  }
}
