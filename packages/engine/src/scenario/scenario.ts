// The cluster as it would be with nodes lost or added, or with more load.
import type { Snapshot } from '@berth/sdk';
import { requireNode } from '../actions/nodes.js';
import { SLACK } from '../constraints/check.js';
import { demandAt, take } from '../constraints/demand.js';
import { withFilters } from '../constraints/filters.js';
import { freeOf } from '../constraints/limits.js';
import { hardLimits } from '../constraints/resources.js';
import { budgetPerLoss, restartsOn, stayingDown } from '../findings/failover.js';
import { findingOf, type Finding } from '../findings/finding.js';
import { findingsOf } from '../findings/findings.js';
import type { Packer } from '../packing/packer.js';
import { findPartners } from '../packing/partners.js';
import {
  lose,
  packTightly,
  restartEach,
  restartPacker,
  roomiestFirst,
} from '../packing/recovery.js';
import { hardestFirst, Restart } from '../packing/restarts.js';
import type { Filtering } from '../plugins/runner.js';
import { ClusterState } from '../state/cluster-state.js';
import type { Context } from '../state/context.js';
import { needsHome, SnapshotIndex } from '../state/snapshot-index.js';
import { plural, sentences } from '../text/format.js';
import type { ScenarioInput } from './request.js';
import { afterRecovery, withGrowth, withNodes } from './snapshots.js';

export interface Scenario {
  readonly strandedIds: readonly string[];
  readonly findings: readonly Finding[];
  readonly summary: string;
}

function supposing(context: Context, snapshot: Snapshot): Context {
  const { observedAt, ledger } = context.state;
  return { ...context, state: new ClusterState(new SnapshotIndex(snapshot), observedAt, ledger) };
}

/** Takes workloads off each node that growth has pushed past a hard limit: the smallest that is enough, or else the largest. */
function pushOut(before: Context, grown: Context, lost: ReadonlySet<number>): Restart[] {
  const { state } = grown;
  const [limitsBefore, limits] = [hardLimits(before), hardLimits(grown)];
  const pushed: Restart[] = [];
  for (const node of before.state.readyNodes().filter((one) => !lost.has(one))) {
    const held = limits.filter((_, at) =>
      limitsBefore[at] ? freeOf(limitsBefore[at], node) >= -SLACK : false,
    );
    const broken = () => held.find((limit) => freeOf(limit, node) < -SLACK);
    if (!broken()) continue;
    const live = state.index.workloadsOn[node]!.filter((at) =>
      needsHome(state.snapshot.workloads[at]!),
    );
    let left = findPartners(state, live).map(
      (partners) => new Restart(grown, demandAt(state, partners, 'restart')),
    );
    for (let limit = broken(); limit && left.length > 0; limit = broken()) {
      const needOf = ({ demand }: Restart) => limit.needOf(demand.need);
      const free = left.filter(({ tie }) => !tie);
      const bySize = (free.length > 0 ? free : left).toSorted((a, b) => needOf(a) - needOf(b));
      const next = bySize.find((one) => needOf(one) >= -freeOf(limit, node)) ?? bySize.at(-1)!;
      take(state, next.demand);
      pushed.push(next);
      left = left.filter((one) => one !== next);
    }
  }
  return pushed;
}

/** The node that a restart leaves least loaded, which is about what a backend's own recovery would choose. */
function emptiestFor(packer: Packer, { demand }: Restart): number | undefined {
  const { index, load } = packer.context.state;
  const { usedCpuCores, usedMemoryMiB } = demand.need;
  let [best, lowest]: [number | undefined, number] = [undefined, Infinity];
  for (let at = packer.nodes.length - 1; at >= 0; at--) {
    const node = packer.nodes[at]!;
    const share = Math.max(
      (load.usedCpuCores.values[node]! + usedCpuCores) / index.cpuCores[node]!,
      (load.usedMemoryMiB.values[node]! + usedMemoryMiB) / index.memoryMiB[node]!,
    );
    if (share < lowest && packer.fits(demand, node)) [best, lowest] = [node, share];
  }
  return best;
}

async function recover(before: Context, context: Context, filtering: Filtering, lost: number[]) {
  const { state } = context;
  const leaving: Restart[] = [];
  for (const node of lost) leaving.push(...(await restartsOn(context, filtering, node)));
  for (const { demand } of pushOut(before, context, new Set(lost)))
    leaving.push(new Restart(context, await withFilters(context, filtering, demand)));
  lose(state, lost, leaving);

  const free = leaving.filter(({ tie }) => !tie).sort(hardestFirst);
  const packer = restartPacker(context, roomiestFirst(context));
  const { mark } = state;
  let recovery = restartEach(state, packer.nodes, free, (one) => emptiestFor(packer, one));
  if (recovery.stranded.length > 0) {
    state.undoTo(mark);
    recovery = packTightly(packer, free, budgetPerLoss(context));
  }
  return {
    count: leaving.flatMap(({ demand }) => demand.members).length,
    down: stayingDown(packer, leaving, recovery),
    snapshot: afterRecovery(state.reported, lost, leaving, recovery),
  };
}

/** It works on states of its own, and changes neither the context's state nor its ledger. */
export async function scenario(
  context: Context,
  filtering: Filtering,
  { loseNodeIds, addNodes, growth }: Omit<ScenarioInput, 'clusterId'>,
): Promise<Scenario> {
  const { state } = context;
  const lost = loseNodeIds.map((id, at) => requireNode(context, id, `loseNodeIds[${at}]`));
  const changed = supposing(
    context,
    withNodes(withGrowth(state.reported, growth), state, addNodes),
  );
  const { count, down, snapshot } = await changed.state.trying(() =>
    recover(context, changed, filtering, [...new Set(lost)]),
  );

  const findings = await findingsOf(supposing(context, snapshot), filtering);
  const strandedIds = down?.workloadIds ?? [];
  const stranding = `${plural(strandedIds.length, 'workload')} would have no node.`;
  const summary = sentences(
    down ? stranding : 'Every workload would have a node.',
    count > strandedIds.length &&
      `${plural(count - strandedIds.length, 'workload')} would restart elsewhere.`,
  );
  if (down) {
    const { workloadIds, why, fix } = down;
    const message = `${stranding} ${why}`;
    findings.unshift(
      findingOf('WORKLOADS_STRANDED', '', { severity: 'CRITICAL', workloadIds, message, fix }),
    );
  }
  return { strandedIds, findings, summary };
}
