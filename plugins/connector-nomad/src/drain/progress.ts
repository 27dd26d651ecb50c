import type { DrainOrder, DrainProgress } from '@berth/sdk';
import {
  hasEnded,
  isToldToStop,
  readAllocationsOn,
  type AllocationDetail,
} from '../api/allocations.js';
import type { ApiClient } from '../api/client.js';
import { readNode, type NodeDetail } from '../api/nodes.js';
import { asLine } from '../mapping/text.js';
import type { NomadOptions } from '../options.js';
import { requireFullView } from '../read/access.js';
import { copyingAmong, homelessAmong } from './evicted.js';
import { drainOwner, isTagged } from './history.js';

const MAX_NAMED = 5;
export const GONE = 'Nomad no longer knows the node';

type Allocations = readonly AllocationDetail[];

interface Outstanding {
  /** On the node, and not ended. */
  readonly left: Allocations;
  /** Evicted, with no room elsewhere. */
  readonly homeless: Allocations;
  /** Evicted, with a disk that is still to be fetched from the node. */
  readonly copying: Allocations;
}

export const isBatch = ({ Job }: AllocationDetail) =>
  Job?.Type === 'batch' || Job?.Type === 'sysbatch';

const isEvicted = (one: AllocationDetail) => one.DesiredTransition?.Migrate === true;

function named(allocations: Allocations): string {
  const names = allocations.map(({ Namespace, Name }) => asLine(`${Namespace}/${Name}`)).sort();
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

const failed = (reason: string): DrainProgress => ({ state: 'failed', reason });
const waiting = (waitingFor: string): DrainProgress => ({ state: 'draining', waitingFor });

/** Undefined while the drain is Berth's own, and runs or has completed. */
function interference(node: NodeDetail, decisionId: string): DrainProgress | undefined {
  const owner = drainOwner(node, decisionId);
  if (!isTagged(node, decisionId)) {
    const isReplaced = owner === 'other' && node.LastDrain?.Status !== 'canceled';
    return isReplaced ? failed('someone else took over the drain') : { state: 'absent' };
  }
  if (node.LastDrain?.Status === 'canceled') return failed('someone cancelled the drain');
  if (owner === 'other') return failed('someone else took over the drain');
  return owner ? undefined : failed('someone made the node eligible again');
}

/** Undefined once nothing is left to wait for. */
function verdictOn(node: NodeDetail, { left, homeless, copying }: Outstanding, isLate: boolean) {
  const staying = left.filter((one) => !isToldToStop(one) && !isEvicted(one));
  const batch = staying.filter(isBatch);
  if (isLate) {
    const late = (problem: string) => failed(`the drain's deadline passed ${problem}`);
    if (homeless.length > 0) return late(`and no other node has room for ${named(homeless)}`);
    if (left.length > 0 && node.Status !== 'ready')
      return late(`and the node is ${node.Status}, so ${named(left)} may still be running`);
    if (!node.DrainStrategy?.Deadline) {
      // Nomad is not going to stop these.
      const stuck = node.Drain ? staying.filter((one) => one.Job?.Type !== 'system') : staying;
      if (batch.length > 0) return late(`with batch work still running: ${named(batch)}`);
      if (stuck.length > 0) return late(`with work still on the node: ${named(stuck)}`);
    }
  }
  if (homeless.length > 0) return waiting(`room on another node for ${named(homeless)}`);
  if (batch.length > 0) return waiting(`batch work to end: ${named(batch)}`);
  if (left.length > 0) return waiting(`allocations to stop: ${named(left)}`);
  if (copying.length > 0) {
    const copy = `the ephemeral disk of ${named(copying)} to be copied`;
    return isLate ? failed(`the drain's deadline passed while waiting for ${copy}`) : waiting(copy);
  }
  return node.Drain ? waiting('Nomad to complete the drain') : undefined;
}

function noteOn(node: NodeDetail, evicted: Allocations): string {
  const killed = evicted.filter(isBatch);
  return [
    ...(killed.length > 0 ? [`the deadline cut batch work short: ${named(killed)}`] : []),
    ...(node.Status === 'ready' ? [] : [`the node is ${node.Status}`]),
  ].join('; ');
}

/** Nomad's `complete` comes before the tasks have stopped, and so is not enough. */
export async function progress(
  client: ApiClient,
  options: NomadOptions,
  { nodeId, decisionId, requireFit }: DrainOrder,
  signal: AbortSignal,
): Promise<DrainProgress> {
  const node = await readNode(client, nodeId, signal);
  if (!node) return failed(GONE);
  const interfered = interference(node, decisionId);
  if (interfered) return interfered;

  const startedAt = node.LastDrain!.StartedAt;
  const { node_drain_deadline: deadlineMs, node_drain_ignore_system_jobs: leavesSystem } = options;
  // `StartedAt` is rounded down to a second.
  const isLate = deadlineMs !== 0 && client.now() >= startedAt + 1000 + deadlineMs;
  const allocations = await readAllocationsOn(client, nodeId, signal);
  const left = allocations.filter(
    (one) => !hasEnded(one) && !(leavesSystem && one.Job?.Type === 'system'),
  );
  const evicted = allocations.filter((one) => isEvicted(one) && one.ModifyTime / 1e6 >= startedAt);
  const homeless = requireFit ? await homelessAmong(client, evicted, signal) : [];
  const copying = left.length === 0 ? await copyingAmong(client, evicted, signal) : [];
  const verdict = verdictOn(node, { left, homeless, copying }, isLate);
  if (verdict) return verdict;

  await requireFullView(client, signal);
  const note = noteOn(node, evicted);
  return { state: 'drained', ...(note && { note }) };
}
