// What a policy may say of single nodes, storages and flavors.
import { fields, MAX_NODES, taintsSchema, z } from '@berth/sdk';

const { identifier, labels, list, optional, size, uniqueBy } = fields;

export const nodeSettingsFields = {
  labels: labels.describe("Labels for the node. They go over the backend's, label by label."),
  taints: taintsSchema.describe('Taints that keep off the workloads which do not tolerate them.'),
  zone: optional(identifier).describe("The node's failure zone."),
};

export const flavorPriceSchema = z.strictObject({
  id: identifier.describe("The flavor's id. An entry that matches no flavor does nothing."),
  poolId: optional(identifier).describe('Limits the entry to this pool.'),
  zone: optional(identifier).describe('Limits the entry to this zone.'),
  price: size.describe('What one node costs an hour, in any one currency.'),
});

export const declaredFields = {
  nodes: list(
    z.strictObject({
      id: identifier.describe("The node's id."),
      ...nodeSettingsFields,
      poolId: optional(identifier).describe(
        'Puts the node in a pool, as a scheduled scale-in on Proxmox needs.',
      ),
    }),
    MAX_NODES,
  )
    .superRefine(uniqueBy('id'))
    .describe(
      "Settings of single nodes. They go over the backend's, and `configureNode` goes over them. They bind migrations as they do placements.",
    ),
  storages: list(
    z.strictObject({
      id: identifier.describe("The storage's id."),
      labels: labels.describe("What a disk's `storageSelector` matches, such as `{ tier: fast }`."),
    }),
    MAX_NODES,
  )
    .superRefine(uniqueBy('id'))
    .describe('Labels of single storages.'),
  flavors: list(flavorPriceSchema, MAX_NODES)
    .superRefine(uniqueBy('id', ({ id, poolId, zone }) => [id, poolId, zone].join('\n')))
    .describe(
      "The prices of flavors, which go over the inventory's. An entry with `poolId` and `zone` wins, then one with `poolId`, then one with `zone`. A flavor with no price is compared by size, so price all or none.",
    ),
};
