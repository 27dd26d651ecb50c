import { fields, MAX_NODES, z } from '@berth/sdk';

const { identifier, labels, list, optional, size, withDefault } = fields;

const MAX_KINDS = 100;
const MAX_GROWTH = 10;

const newNodeSchema = z.strictObject({
  count: withDefault(z.int().min(0).max(MAX_NODES), 1),
  cpuCores: size.min(0.001),
  memoryMiB: size.min(1),
  labels,
  like: optional(identifier),
});

export const scenarioInputSchema = z.strictObject({
  clusterId: identifier,
  loseNodeIds: list(identifier, MAX_NODES),
  addNodes: list(newNodeSchema, MAX_KINDS),
  growth: withDefault(
    z
      .number()
      .positive('must be above 0; 1.2 is 20% more load')
      .max(MAX_GROWTH, `must be at most ${MAX_GROWTH}; 1.2 is 20% more load`),
    1,
  ),
});

export type ScenarioInput = z.output<typeof scenarioInputSchema>;
export type NewNode = z.output<typeof newNodeSchema>;
