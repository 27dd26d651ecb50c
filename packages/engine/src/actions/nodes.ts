// What clients and the policy say of nodes, turned into events. Saying it again gives none.
import { badInput, BerthError } from '@berth/sdk';
import type { Context } from '../state/context.js';
import { hasEnded } from '../ledger/action.js';
import type { LedgerEvent } from '../ledger/ledger.js';
import { isServiceCordon } from '../ledger/maintenance.js';
import { isLeaving, releaseNode } from '../ledger/removal.js';
import { evolveSettings, type NodeSettings, type Settings } from '../ledger/settings.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { listed } from '../text/format.js';
import { namedNode, nodeNameIn } from '../text/names.js';
import { servicesIn } from './maintenance.js';

/**
 * The id of the node that a user means by an id or a name. An id wins, and a shared name is refused.
 * What matches no node is returned as it is, since it may be the id of one that has left.
 */
export function resolveNodeId(index: SnapshotIndex, idOrName: string, field = 'nodeId'): string {
  if (index.nodePosition(idOrName) !== undefined) return idOrName;
  const ids = index.nodesNamed(idOrName).map((node) => index.nodeId(node));
  if (ids.length <= 1) return ids[0] ?? idOrName;
  const problem = `${ids.length} nodes are named "${idOrName}"; give one of the ids ${listed(ids)}`;
  throw badInput(field, problem);
}

/** The position of the node with this id or name. */
export function requireNode(
  { state: { index } }: Pick<Context, 'state'>,
  idOrName: string,
  field = 'nodeId',
): number {
  const node = index.nodePosition(resolveNodeId(index, idOrName, field));
  if (node !== undefined) return node;
  const message = `${field}: the cluster has no node "${idOrName}"; use one of its node ids or names`;
  throw new BerthError('NOT_FOUND', message, field);
}

export function cordon(context: Context, idOrName: string, reason: string | null): LedgerEvent[] {
  const nodeId = context.state.index.nodeId(requireNode(context, idOrName));
  const { cordons } = context.state.ledger;
  // A service lifts its own cordon, so the operator's has to replace it.
  const isKept = cordons.has(nodeId) && !isServiceCordon(cordons.get(nodeId));
  if (isKept && (reason === null || reason === cordons.get(nodeId))) return [];
  return [{ type: 'node.cordoned', ...namedNode(context.state.index, nodeId), reason }];
}

/** Also takes back a node that was reported terminated. A removal or a service that is under way must be cancelled. */
export function uncordon(context: Context, idOrName: string): LedgerEvent[] {
  const { index, ledger } = context.state;
  const { cordons, removals } = ledger;
  const nodeId = cordons.has(idOrName) ? idOrName : resolveNodeId(index, idOrName);
  const leaving = [...removals.values()].filter((one) => one.nodeId === nodeId && isLeaving(one));
  const open = leaving.find(({ status }) => status !== 'SUCCEEDED');
  if (open) {
    const message = `nodeId: decision ${open.decisionId} is removing "${nodeNameIn(open)}"; cancel that decision to keep the node`;
    throw new BerthError('CONFLICT', message, 'nodeId');
  }
  const service = servicesIn(context).find((one) => one.nodeId === nodeId && one.stage);
  if (service && !hasEnded(service.status)) {
    const message = `nodeId: decision ${service.decisionId} is servicing "${nodeNameIn(service)}"; report the service, or cancel that decision`;
    throw new BerthError('CONFLICT', message, 'nodeId');
  }

  const released = leaving.flatMap(releaseNode);
  if (cordons.has(nodeId))
    return [...released, { type: 'node.uncordoned', ...namedNode(index, nodeId) }];
  requireNode(context, nodeId);
  return released;
}

/** Replaces what was set on a node before. Giving nothing clears it, also for a node that has gone. */
export function configureNode(
  context: Context,
  idOrName: string,
  { labels, taints, zone }: NodeSettings,
): LedgerEvent[] {
  const nodeId = resolveNodeId(context.state.index, idOrName);
  const { settings } = context.state.ledger;
  const node = namedNode(context.state.index, nodeId);
  const event = { type: 'node.configured', ...node, labels, taints, zone } as const;
  const of = ({ configured }: Settings) =>
    JSON.stringify(configured.find(({ id }) => id === nodeId));
  if (of(settings) === undefined) requireNode(context, nodeId);
  return of(evolveSettings(settings, event)) === of(settings) ? [] : [event];
}

/** Brings the policy's settings on nodes, storages and flavors into the ledger, from where they reach every decision. */
export function declareSettings({ state, policy }: Context): LedgerEvent[] {
  const { nodes, storages, flavors } = policy;
  const declared = { nodes, storages, ...(flavors.length > 0 && { flavors }) };
  const isKnown = JSON.stringify(state.ledger.settings.declared) === JSON.stringify(declared);
  return isKnown ? [] : [{ type: 'settings.declared', ...declared }];
}

/** For a context that has no log behind it, such as one read from a file. */
export function withDeclaredSettings(context: Context): Context {
  for (const event of declareSettings(context)) context.state.record(event);
  return context;
}
