// Whether a node that was switched off is needed back.
import { compareIds } from '@berth/sdk';
import { capacityFigures } from './figures.js';
import type { Context } from '../state/context.js';
import { formatLoad } from '../text/format.js';
import { findingKey, findingOf, type Finding, type OpenFindings } from './finding.js';

/** A hot node is a matter for a rebalance until the cluster as a whole is this busy. */
const BUSY_SHARE = 0.7;
const FULL_SHARE = 0.95;
/** An open finding closes this far below those shares. */
const MARGIN = 0.05;

/** A scale-in keeps clear of all of these, so that switching a node off does not call it back. */
function causeOfNeed(context: Context, others: readonly Finding[], margin: number) {
  const has = (code: Finding['code'], severity?: Finding['severity']) =>
    others.some((one) => one.code === code && (severity ?? one.severity) === one.severity);
  const shares = capacityFigures(context)
    .filter(({ resource }) => resource === 'CPU' || resource === 'MEMORY')
    .map(({ resource, counts, taken, capacity }) => ({
      isUse: counts === 'in use',
      share: taken / capacity,
      text: `${formatLoad(taken / capacity)} of the cluster's ${resource === 'CPU' ? 'CPU' : 'memory'} is ${counts}`,
    }));
  const level = (isUse: boolean) => (isUse && has('NODE_HOT') ? BUSY_SHARE : FULL_SHARE) - margin;

  if (has('NODE_OFFLINE', 'CRITICAL')) return 'another node has failed';
  if (has('WORKLOADS_PENDING')) return 'workloads wait for a node';
  if (context.policy.spareNodes > 0 && has('NO_FAILOVER', 'WARNING'))
    return 'the room that spareNodes asks for is gone';
  return shares.find(({ isUse, share }) => share >= level(isUse))?.text;
}

/** It names one node at a time. Under a container scheduler, a removed node is gone for good and a scale-out buys another. */
export function neededNodes(
  context: Context,
  others: readonly Finding[],
  open: OpenFindings,
): Finding[] {
  const { state, policy } = context;
  const [nodeId] = [...state.ledger.switchedOff].sort(compareIds);
  if (nodeId === undefined || policy.fit.by === 'requests') return [];
  const cause = causeOfNeed(
    context,
    others,
    open.has(findingKey('NODE_NEEDED', nodeId)) ? MARGIN : 0,
  );
  if (cause === undefined) return [];
  const finding = findingOf('NODE_NEEDED', nodeId, {
    severity: 'WARNING',
    nodeId,
    message: `${state.index.nodeNameOf(nodeId)} was switched off after a scale-in, and is needed back: ${cause}.`,
    fix: 'Switch it on. It rejoins by itself, and a rebalance then gives it work.',
  });
  return [finding];
}
