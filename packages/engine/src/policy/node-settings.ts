// What a policy may say of single nodes, storages and flavors.
import { fields, MAX_NODES, taintsSchema, z } from '@berth/sdk';

const { identifier, labels, list, optional, size, uniqueBy } = fields;

export const nodeSettingsFields = { labels, taints: taintsSchema, zone: optional(identifier) };

export const flavorPriceSchema = z.strictObject({
  id: identifier,
  poolId: optional(identifier),
  zone: optional(identifier),
  price: size,
});

export const declaredFields = {
  nodes: list(
    z.strictObject({ id: identifier, ...nodeSettingsFields, poolId: optional(identifier) }),
    MAX_NODES,
  ).superRefine(uniqueBy('id')),
  storages: list(z.strictObject({ id: identifier, labels }), MAX_NODES).superRefine(uniqueBy('id')),
  flavors: list(flavorPriceSchema, MAX_NODES).superRefine(
    uniqueBy('id', ({ id, poolId, zone }) => [id, poolId, zone].join('\n')),
  ),
};
