// The moves that no rule requires but an operator expects: off cordoned nodes, and to mend soft rules.
import type { PeakMeasure } from '@berth/sdk';
import { softAffinity } from '../../constraints/affinity.js';
import { violationOf, type Check, type Violation } from '../../constraints/check.js';
import { demandAt } from '../../constraints/demand.js';
import { workloadsToLeave } from '../../constraints/mobility.js';
import { findPartners, type Partners } from '../../packing/partners.js';
import type { Plugins } from '../../plugins/runner.js';
import { listed, sentences } from '../../text/format.js';
import { requireMove } from '../moves/ask.js';
import type { MovePlan } from '../moves/move-plan.js';
import { loadOf } from '../moves/open-moves.js';
import { OVER_LIMIT } from './mend.js';
import type { Survey } from './survey.js';

/** Each failure looks at every node, and uses none of the plan's moves. */
const MAX_FAILURES = 100;
const NOT_TRIED: Violation = {
  code: 'NOT_TRIED',
  problem: `was not tried, since ${MAX_FAILURES} others had nowhere to go`,
};

export interface Tidied {
  /** Some workload is out of place, and is free to move. */
  readonly isDue: boolean;
  /** Names the workloads that stay out of place. */
  readonly left: string;
}

/** What is wrong with where some partners are, and what their target has to pass. */
type Fault = (partners: Partners) => { problem: string; further?: readonly Check[] } | undefined;

export async function tidy(
  plan: MovePlan,
  plugins: Plugins,
  wanted: PeakMeasure,
  { ruled, obstacleTo }: Survey,
  maxMigrations: number,
): Promise<Tidied> {
  const { context, migrations } = plan;
  const { state } = context;
  const idsOf = (partners: Partners) => partners.map((at) => state.snapshot.workloads[at]!.id);
  const size = (partners: Partners) => loadOf(state, partners, plan.aim.usage, 'memoryMiB');
  let isDue = false;

  const mendAll = async (
    sets: readonly Partners[],
    faultOf: Fault,
    code: string,
    opening: string,
    limit: number,
  ) => {
    const stuck = new Map<Partners, Violation>();
    let failures = 0;
    for (const partners of sets) {
      const fault = faultOf(partners);
      if (!fault) continue;
      const held = obstacleTo(partners);
      if (held?.code === 'MIGRATING') continue;
      isDue ||= !held;
      let obstacle = held;
      if (migrations.length + partners.length > limit) obstacle ??= OVER_LIMIT;
      if (failures === MAX_FAILURES) obstacle ??= NOT_TRIED;
      if (!obstacle) {
        const why = `${opening}: ${fault.problem}.`;
        const { further } = fault;
        obstacle = await requireMove(plan, plugins, partners, { purpose: 'mend', why, further });
        if (obstacle) failures++;
      }
      if (obstacle) stuck.set(partners, obstacle);
    }
    // Another's move may have mended it meanwhile.
    return [...stuck].flatMap(([partners, obstacle]) => {
      const fault = faultOf(partners);
      const ids = fault ? idsOf(partners) : [];
      for (const id of ids)
        plan.passedOver.add(id, {
          code,
          problem: `should move (${fault!.problem}), but ${obstacle.problem}`,
        });
      return ids.map((id) => state.index.workloadNameOf(id));
    });
  };

  const cordoned = [...state.ready.keys()].filter(
    (node) =>
      wanted.emptyCordoned && !state.ready[node] && state.statusOf(node).status === 'cordoned',
  );
  const onCordoned = await mendAll(
    findPartners(
      state,
      cordoned.flatMap((node) => workloadsToLeave(context, node)),
    ).sort((a, b) => size(b) - size(a)),
    ([first]) => ({ problem: `${state.index.nodeName(state.index.nodeOf[first!]!)} is cordoned` }),
    'ON_CORDONED_NODE',
    'It empties a node',
    maxMigrations,
  );

  const breaksSoftRule: Fault = (partners) => {
    const node = state.nodeOf(partners[0]!)!;
    if (node !== state.index.nodeOf[partners[0]!]) return undefined;
    const further = softAffinity(context, demandAt(state, partners));
    const broken = violationOf(further, node);
    return broken && { problem: `${state.index.nodeName(node)} ${broken.problem}`, further };
  };
  // Half of the moves are kept for the hot nodes.
  const limit = Math.ceil((migrations.length + maxMigrations) / 2);
  const sets = wanted.mendSoftRules ? ruled.toSorted((a, b) => size(a) - size(b)) : [];
  const inBreach = await mendAll(
    sets,
    breaksSoftRule,
    'SOFT_RULE_BROKEN',
    'It mends a soft rule',
    limit,
  );

  return {
    isDue,
    left: sentences(
      onCordoned.length > 0 && `Left on cordoned nodes: ${listed(onCordoned)}.`,
      inBreach.length > 0 && `Left in breach of a soft rule: ${listed(inBreach)}.`,
    ),
  };
}
