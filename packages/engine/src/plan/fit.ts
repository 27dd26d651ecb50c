// What each purpose asks of a node, on top of the hard constraints.
import { softAffinity } from '../constraints/affinity.js';
import { underLoadLimitAllDay } from '../constraints/busy-hours.js';
import { allOf, type Check, type Constraint } from '../constraints/check.js';
import { hardChecks } from '../constraints/constraints.js';
import { nodeCooldown } from '../constraints/cooldown.js';
import { nodeOf, type Demand } from '../constraints/demand.js';
import { softTaints } from '../constraints/labels.js';
import { servicedFirst } from '../constraints/maintenance.js';
import { promisedOnce, reliefChecks, underLoadLimit } from '../constraints/safe-limits.js';
import { narrow, screenAmong } from '../constraints/screen.js';
import type { Purpose } from '../ledger/move.js';
import { restartable, sparesOnMove, sparesOnPlacement } from '../packing/spare-nodes.js';
import type { Context } from '../state/context.js';

const softRules = allOf(softAffinity, softTaints);
const preferences = allOf(nodeCooldown, softRules);

const relieves: Constraint = (context, demand) =>
  reliefChecks(context, demand, nodeOf(context.state, demand)!);

/** A container scheduler goes by requests alone, whatever the load. */
const underLoadLimitOnHypervisor: Constraint = (context, demand) =>
  context.policy.fit.by === 'use' ? underLoadLimit(context, demand) : [];

interface Rules {
  readonly binding: Constraint;
  /** These narrow the nodes in turn, and each gives way if none would be left. */
  readonly yielding: Constraint;
  /** What a stored move is held to when it is verified. A load of the moment is no reason to stop emptying a node. */
  readonly lasting: Constraint;
}

const NOTHING = allOf();
const RELIEF = allOf(relieves, sparesOnMove);

/**
 * Among the rules that can give way, an earlier one counts for more. A cooldown comes before the load
 * limit, because a node that has just failed may fail again. Soft rules come after both, so that a
 * preference never overfills a node.
 */
export const RULES_BY_PURPOSE: Readonly<Record<Purpose | 'place', Rules>> = {
  place: {
    binding: allOf(promisedOnce, sparesOnPlacement),
    yielding: allOf(nodeCooldown, underLoadLimit, softRules, restartable),
    lasting: NOTHING,
  },
  balance: { binding: allOf(preferences, RELIEF), yielding: NOTHING, lasting: RELIEF },
  mend: { binding: allOf(RELIEF, underLoadLimitAllDay), yielding: preferences, lasting: RELIEF },
  evacuate: {
    binding: NOTHING,
    yielding: allOf(
      promisedOnce,
      nodeCooldown,
      underLoadLimit,
      sparesOnMove,
      softRules,
      servicedFirst,
    ),
    lasting: promisedOnce,
  },
  scaleIn: {
    binding: allOf(promisedOnce, underLoadLimitOnHypervisor),
    yielding: allOf(sparesOnMove, preferences),
    lasting: promisedOnce,
  },
};

/** All that a node has to pass in order to take a demand for a purpose. */
export function bindingChecks(
  context: Context,
  demand: Demand,
  purpose: keyof typeof RULES_BY_PURPOSE,
): Check[] {
  return [...hardChecks(context, demand), ...RULES_BY_PURPOSE[purpose].binding(context, demand)];
}

/** The nodes that a demand may move to, ascending: those that pass, narrowed by each rule that can give way. */
export function targetsOf(context: Context, demand: Demand, purpose: Purpose): Int32Array {
  const { ready } = context.state;
  const source = nodeOf(context.state, demand);
  const nodes = new Int32Array(ready.length);
  let count = 0;
  for (let node = 0; node < ready.length; node++)
    if (ready[node] === 1 && node !== source) nodes[count++] = node;
  const { kept } = screenAmong(nodes.subarray(0, count), bindingChecks(context, demand, purpose));
  return narrow(kept, RULES_BY_PURPOSE[purpose].yielding(context, demand)).kept;
}
