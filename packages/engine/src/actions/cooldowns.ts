import { compareIds } from '@berth/sdk';
import type { Context } from '../state/context.js';
import type { Cooldown, CooledPool, LedgerEvent, RemovalCooldown } from '../ledger/ledger.js';
import { flavorKey } from '../ledger/order.js';
import type { NamedNode, NamedWorkload } from '../text/names.js';

/** A cooldown of 0 seconds is none. */
export function startCooldown(
  { now }: Context,
  seconds: number,
  subject: NamedNode | Omit<RemovalCooldown, 'reason' | 'until'> | NamedWorkload | CooledPool,
  reason: string,
): LedgerEvent[] {
  const until = now + seconds * 1000;
  return until > now ? [{ type: 'cooldown.started', ...subject, reason, until }] : [];
}

/** Those in force: of nodes, workloads and pools, each by id. */
export function cooldownsInForce({ state: { ledger }, now }: Context): Cooldown[] {
  return [
    ...[...ledger.cooldowns.values(), ...ledger.removalCooldowns.values()].sort((a, b) =>
      compareIds(a.nodeId, b.nodeId),
    ),
    ...[...ledger.workloadCooldowns.values()].sort((a, b) =>
      compareIds(a.workloadId, b.workloadId),
    ),
    ...[...ledger.poolCooldowns.values()].sort((a, b) => compareIds(flavorKey(a), flavorKey(b))),
  ].filter(({ until }) => until > now);
}

export type CooldownFilter = Partial<
  Record<'nodeId' | 'workloadId' | 'poolId' | 'flavorId' | 'zone', string>
>;

/** Ends those that match every given field. A named workload may also be bought for again. */
export function clearCooldowns(context: Context, filter: CooldownFilter): LedgerEvent[] {
  const given = Object.entries(filter).filter(([, value]) => value !== undefined);
  const inForce = cooldownsInForce(context);
  const valueOf = (cooldown: Cooldown, field: string) => cooldown[field as keyof Cooldown];
  // A node or a workload may be given by the name that its cooldown shows. An id wins.
  const tests = given.map(([field, value]) => {
    const isId = inForce.some((cooldown) => valueOf(cooldown, field) === value);
    return [isId ? field : field.replace(/Id$/, 'Name'), value] as const;
  });
  const cleared = inForce
    .filter((cooldown) => tests.every(([field, value]) => valueOf(cooldown, field) === value))
    .map((cooldown): LedgerEvent => ({ type: 'cooldown.cleared', ...cooldown }));

  const { workloadId: workload } = filter;
  if (workload === undefined) return cleared;
  const excused = [...context.state.ledger.orders.values()]
    .filter(({ nodeIds, excused: already }) => nodeIds.length > 0 && !already?.includes(workload))
    .filter(({ packing }) => packing.some((node) => node.some(({ name }) => name === workload)))
    .map(({ id }): LedgerEvent => ({ type: 'order.excused', actionId: id, workload }));
  return [...cleared, ...excused];
}
