// What a policy may say of single nodes and storages.
import { fields, MAX_NODES, taintsSchema, z } from '@berth/sdk';

const { identifier, labels, list, optional, uniqueBy } = fields;

export const nodeSettingsFields = { labels, taints: taintsSchema, zone: optional(identifier) };

export const declaredFields = {
  nodes: list(z.strictObject({ id: identifier, ...nodeSettingsFields }), MAX_NODES).superRefine(
    uniqueBy('id'),
  ),
  storages: list(z.strictObject({ id: identifier, labels }), MAX_NODES).superRefine(uniqueBy('id')),
};
