// Choosing among clusters, from what each would answer.
import { compareIds, type WorkloadSpec } from '@berth/sdk';
import type { GroupRule } from '../../ledger/group-rule.js';
import { increase, sumBy } from '../../collections/collections.js';
import { plural } from '../../text/format.js';
import type { Context } from '../../state/context.js';
import type { PlaceAnswer } from './place.js';

export interface ClusterVerdict {
  readonly clusterId: string;
  readonly code: string;
  readonly message: string;
}

/** What a cluster that fits has to offer. */
export interface Offer {
  readonly clusterId: string;
  readonly compromises: number;
  /** The mean over the workloads, as is `room`. */
  readonly score: number;
  /** Scores on one scale have the same. Undefined where they are only relative to a cluster's other nodes. */
  readonly scale: string | undefined;
  /** The share of the chosen node's memory that stays free. */
  readonly room: number;
}

export function offerOf(
  { state: { index, load, snapshot } }: Context,
  { placements }: PlaceAnswer,
  workloads: readonly WorkloadSpec[],
) {
  const added = new Map<string, number>();
  placements.forEach(({ nodeId }, at) => increase(added, nodeId, workloads[at]!.memoryMiB));
  const roomOn = (nodeId: string) => {
    const node = index.nodePosition(nodeId)!;
    const usedMiB = load.usedMemoryMiB.values[node]! + added.get(nodeId)!;
    return 1 - usedMiB / (snapshot.nodes[node]!.memoryMiB || Infinity);
  };
  return {
    compromises: sumBy(placements, ({ compromises }) => compromises.length),
    score: sumBy(placements, ({ score }) => score) / placements.length,
    room: sumBy(placements, ({ nodeId }) => roomOn(nodeId)) / placements.length,
  };
}

/** The groups that the workloads must be together with, and that have members in this cluster. */
export function groupsHere(
  { state, tenant }: Context,
  workloads: readonly WorkloadSpec[],
): string[] {
  const isBinding = ({ mode, strict }: GroupRule) => mode === 'together' && strict;
  const joined = workloads
    .flatMap(({ affinity }) => affinity)
    .filter((rule) => {
      const group = state.load.groups.of({ tenant, rule });
      const bindsOthers = group?.holders.some(
        (one) => one.at.total > 0 && !one.rule.outsider && isBinding(one.rule),
      );
      return state.load.groups.hasMembers({ tenant, rule }) && (isBinding(rule) || bindsOthers);
    });
  return [...new Set(joined.map(({ group }) => group))];
}

/** Best first: the fewest compromises, then the best score, or the most room where scores do not compare. */
export function rankOffers(offers: readonly Offer[]) {
  const byScore = offers.every(({ scale }) => scale !== undefined && scale === offers[0]!.scale);
  const ranked = offers.toSorted(
    (a, b) =>
      a.compromises - b.compromises ||
      (byScore ? b.score - a.score : 0) ||
      b.room - a.room ||
      compareIds(a.clusterId, b.clusterId),
  );
  const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
  const whyLost = (loser: Offer, winner: Offer): ClusterVerdict => {
    const verdict = (code: string, how: string) => ({
      clusterId: loser.clusterId,
      code,
      message: `It fits, but ${how}.`,
    });
    if (loser.compromises > winner.compromises)
      return verdict(
        'MORE_COMPROMISES',
        `${plural(loser.compromises, 'preference')} would give way, against ${winner.compromises}`,
      );
    if (byScore && loser.score < winner.score)
      return verdict(
        'LOWER_SCORE',
        `scores ${loser.score.toFixed(3)} against ${winner.score.toFixed(3)}`,
      );
    if (loser.room < winner.room)
      return verdict(
        'LESS_ROOM',
        `would leave ${percent(loser.room)} of its node's memory free, against ${percent(winner.room)}`,
      );
    return verdict('TIE', 'is no better, and its id sorts later');
  };
  return { ranked, whyLost };
}
