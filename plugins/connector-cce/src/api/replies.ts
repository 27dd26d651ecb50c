import { z } from '@berth/sdk';
import { count, flag, integer, listOf, maybe, section, text } from './fields.js';

const conditions = listOf(
  z.object({ type: text, status: text, reason: text, message: text, lastTransitTime: text }),
);

const scaling = { enable: flag, minNodeCount: count, maxNodeCount: count };

/** Every other `billingMode` is a monthly or yearly subscription. */
export const PAY_PER_USE = 0;

const nodeTemplate = section({
  flavor: text,
  az: text,
  billingMode: integer,
  k8sTags: maybe(z.record(z.string(), text)),
  taints: listOf(
    z.object({
      key: z.string().min(1),
      value: text,
      effect: maybe(z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute'])),
    }),
  ),
  runtime: section({ name: text }),
  extendParam: section({
    maxPods: count,
    kubeReservedMem: count,
    systemReservedMem: count,
  }),
  configurationsOverride: listOf(
    z.object({
      name: text,
      // A setting may have any type, and Berth reads only some that are counts.
      configurations: listOf(z.object({ name: text, value: count.catch(undefined) })),
    }),
  ),
});

const pool = z.object({
  metadata: section({ name: text, uid: text }),
  spec: section({
    initialNodeCount: count,
    autoscaling: section({ ...scaling, priority: integer }),
    nodeTemplate,
    extensionScaleGroups: listOf(
      z.object({
        metadata: section({ name: text }),
        spec: section({
          flavor: text,
          az: text,
          autoscaling: section({ ...scaling, extensionPriority: integer }),
        }),
      }),
    ),
  }),
  status: section({
    currentNode: count,
    phase: text,
    conditions,
    scaleGroupStatuses: listOf(
      z.object({
        name: text,
        phase: text,
        desiredNodeCount: count,
        unpaidScaleNodeCount: count,
        existingNodeCount: section({ total: count }),
        conditions,
      }),
    ),
  }),
});

const notes = z.record(z.string(), text.catch(undefined)).catch({});

const node = z.object({
  metadata: section({
    uid: text,
    annotations: notes,
    labels: notes,
    ownerReferences: section({ nodepoolID: text }),
  }),
  spec: section({ flavor: text, az: text, billingMode: integer }),
  status: section({ phase: text, privateIP: text, serverId: text }),
});

const flavor = z.object({
  id: z.string(),
  // One odd entry among the region's thousands must not hide the rest.
  vcpus: count.catch(undefined),
  ram: count.catch(undefined),
  os_extra_specs: section({
    'cond:operation:status': text,
    'cond:operation:az': text,
    'ecs:instance_architecture': text,
    'pci_passthrough:alias': text,
  }),
});

/** An empty list may lack `items`, but then says what it is. Other JSON is not an empty list. */
function list<Item>(item: z.ZodType<Item>) {
  return z
    .looseObject({})
    .refine((body) => 'items' in body || 'kind' in body)
    .pipe(z.object({ items: listOf(item), pageInfo: section({ nextMarker: text }) }));
}

export const poolList = list(pool);
export const nodeList = list(node);
export const addonList = list(
  z.object({ metadata: section({ name: text }), spec: section({ addonTemplateName: text }) }),
);
export const flavorList = z.object({ flavors: z.array(flavor) });

export type RawPool = z.output<typeof pool>;
export type RawNode = z.output<typeof node>;
export type RawFlavor = z.output<typeof flavor>;
export type NodeTemplate = z.output<typeof nodeTemplate>;
export type Condition = z.output<typeof conditions>[number];
