import { parseJson } from '@berth/connector-kit';
import type { Reply } from '@berth/connector-kit/test-server';
import { z } from '@berth/sdk';
import { targetOf, type Cloud } from './cloud.js';
import type { Behaviour } from './cluster.js';
import { cceError } from './reply.js';

/** A scale call that was accepted. */
export interface ScaleCall {
  readonly pool: string;
  readonly group: string;
  readonly desiredNodeCount: number;
  /** The change in the group's target. */
  readonly added: number;
  readonly deletedNodes: number;
}

const scaleBody = z.object({
  kind: z.literal('NodePool'),
  apiVersion: z.literal('v3'),
  spec: z.object({
    // As in CCE, leaving it out empties the group.
    desiredNodeCount: z.int().min(0).default(0),
    scaleGroups: z.tuple([z.string()]),
    options: z
      .object({ billingConfigOverride: z.object({ billingMode: z.int() }).optional() })
      .optional(),
  }),
});

const REFUSALS = {
  'sold-out': cceError(400, 'CCE.01400021', 'No available flavors for nodes'),
  quota: cceError(400, 'CCE.01400009', 'Not enough CPU is left to the tenant'),
  error: cceError(400, 'CCE.01400001', 'The subnet has no free address'),
};

export function scale(
  cloud: Cloud,
  behaviour: Behaviour,
  poolUid: string,
  body: string,
): { reply: Reply; call?: ScaleCall } {
  const pool = cloud.pools.find(({ uid }) => uid === poolUid);
  if (!pool) return { reply: cceError(404, 'CCE.01404001', 'The node pool was not found') };
  const spec = scaleBody.safeParse(parseJson(body)).data?.spec;
  if (!spec) return { reply: cceError(400, 'CCE.01400001', 'The request is malformed') };
  const group = pool.groups.find(({ name }) => name === spec.scaleGroups[0]);
  if (!group) return { reply: cceError(400, 'CCE_CM.0004', 'The scale group is not valid') };

  const { desiredNodeCount } = spec;
  const added = desiredNodeCount - (behaviour.countsPerGroup ? group.target : targetOf(pool));
  if (added === 0) {
    return { reply: cceError(400, 'CCE_CM.0004', 'Request is invalid: No scale task needed') };
  }
  const { refusesInCall, stock = Infinity, shortage = 'sold-out' } = group.spec;
  if (added > 0 && (group.failure?.blocks || (refusesInCall && added > stock))) {
    return { reply: REFUSALS[shortage] };
  }
  const call = { pool: pool.spec.name, group: group.name, desiredNodeCount, added };
  const billingMode =
    spec.options?.billingConfigOverride?.billingMode ?? (pool.spec.prepaid ? 1 : 0);
  if (billingMode !== 0 && added > 0) {
    group.unpaid += added;
    const reply = { status: 202, body: { orderID: 'CS2601010000TEST' } };
    return { reply, call: { ...call, deletedNodes: 0 } };
  }
  const deletedNodes = cloud.setTarget(group, group.target + added);
  return { reply: { status: 202 }, call: { ...call, deletedNodes } };
}
