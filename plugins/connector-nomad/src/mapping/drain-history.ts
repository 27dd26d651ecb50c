// Whose drain is it? `LastDrain` alone cannot say: it outlives the node's return to work, and it
// keeps Berth's tag when an operator replaces the drain. The node's events fill the gap.
import type { DrainOrder } from '@berth/sdk';
import { isEligible, type NodeDetail, type NodeRow } from '../api/nodes.js';

const TAG = 'berth_decision_id';
const CORDONED = 'Node marked as ineligible for scheduling';
const DRAIN_SET = 'Node drain strategy set';
const DRAIN_REPLACED = 'Node drain strategy updated';

export const drainMeta = (decisionId: string) => ({ drained_by: 'berth', [TAG]: decisionId });

export const isTagged = (node: NodeDetail, decisionId: string) =>
  node.LastDrain?.Meta?.[TAG] === decisionId;

/** Its last drain was Berth's, and is running or has completed. */
export const wasDrainedByBerth = ({ LastDrain: drain }: NodeRow) =>
  drain?.Meta?.[TAG] !== undefined && drain.Status !== 'canceled';

function lastEvent({ Events }: NodeDetail, counts: (message: string) => boolean) {
  return Events?.findLast(({ Message }) => counts(Message))?.Message;
}

/** It was eligible after its last drain, and has been made ineligible since. */
export function isCordonedSinceDrain(node: NodeDetail): boolean {
  return lastEvent(node, (text) => text === CORDONED || text.startsWith('Node drain')) === CORDONED;
}

/** Whose drain is running, or left the node ineligible. */
export function drainOwner(node: NodeDetail, order: DrainOrder): 'berth' | 'other' | undefined {
  if (!node.Drain && (!node.LastDrain || isEligible(node) || isCordonedSinceDrain(node)))
    return undefined;
  if (!isTagged(node, order.decisionId)) return 'other';
  const lastPost = lastEvent(node, (text) => text === DRAIN_SET || text === DRAIN_REPLACED);
  // Berth never posts to a drain that is running, but a request of its own may have come late.
  const mayBeOwn = order.unanswered?.includes('drain') && !node.DrainStrategy?.Deadline;
  return lastPost !== DRAIN_REPLACED || mayBeOwn ? 'berth' : 'other';
}
