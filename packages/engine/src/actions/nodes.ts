// What clients and the policy say of nodes, turned into events. Saying it again gives none.
import { BerthError } from '@berth/sdk';
import type { Context } from '../state/context.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isLeaving, releaseNode } from '../ledger/removal.js';
import { evolveSettings, type NodeSettings, type Settings } from '../ledger/settings.js';

/** The node's position. */
export function requireNode(
  { state }: Pick<Context, 'state'>,
  nodeId: string,
  field = 'nodeId',
): number {
  const node = state.index.nodePosition(nodeId);
  if (node !== undefined) return node;
  const message = `${field}: the cluster has no node "${nodeId}"; use one of its node ids`;
  throw new BerthError('NOT_FOUND', message, field);
}

export function cordon(context: Context, nodeId: string, reason: string | null): LedgerEvent[] {
  requireNode(context, nodeId);
  const { cordons } = context.state.ledger;
  if (cordons.has(nodeId) && (reason === null || reason === cordons.get(nodeId))) return [];
  return [{ type: 'node.cordoned', nodeId, reason }];
}

/** Also takes back a node that was reported terminated. A removal that is under way must be cancelled. */
export function uncordon(context: Context, nodeId: string): LedgerEvent[] {
  const { cordons, removals } = context.state.ledger;
  const leaving = [...removals.values()].filter((one) => one.nodeId === nodeId && isLeaving(one));
  const open = leaving.find(({ status }) => status !== 'SUCCEEDED');
  if (open) {
    const message = `nodeId: decision ${open.decisionId} is removing "${nodeId}"; cancel that decision to keep the node`;
    throw new BerthError('CONFLICT', message, 'nodeId');
  }
  const released = leaving.flatMap(releaseNode);
  if (cordons.has(nodeId)) return [...released, { type: 'node.uncordoned', nodeId }];
  requireNode(context, nodeId);
  return released;
}

/** Replaces what was set on a node before. Giving nothing clears it, also for a node that has gone. */
export function configureNode(
  context: Context,
  nodeId: string,
  { labels, taints, zone }: NodeSettings,
): LedgerEvent[] {
  const { settings } = context.state.ledger;
  const event = { type: 'node.configured', nodeId, labels, taints, zone } as const;
  const of = ({ configured }: Settings) =>
    JSON.stringify(configured.find(({ id }) => id === nodeId));
  if (of(settings) === undefined) requireNode(context, nodeId);
  return of(evolveSettings(settings, event)) === of(settings) ? [] : [event];
}

/** Brings the policy's settings on nodes and storages into the ledger, from where they reach every decision. */
export function declareSettings({ state, policy: { nodes, storages } }: Context): LedgerEvent[] {
  const isKnown =
    JSON.stringify(state.ledger.settings.declared) === JSON.stringify({ nodes, storages });
  return isKnown ? [] : [{ type: 'settings.declared', nodes, storages }];
}

/** For a context that has no log behind it, such as one read from a file. */
export function withDeclaredSettings(context: Context): Context {
  for (const event of declareSettings(context)) context.state.record(event);
  return context;
}
