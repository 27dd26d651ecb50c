// Makes a cluster as level as a maintenance found it. A strategy is not asked, since most would
// rightly find that an empty node harms nobody.
import { z } from '@berth/sdk';
import { passesAll } from '../../constraints/check.js';
import { demandAt, put, type Demand } from '../../constraints/demand.js';
import { withFilters } from '../../constraints/filters.js';
import type { Level } from '../../ledger/maintenance.js';
import type { Partners } from '../../packing/partners.js';
import { bindingChecks } from '../../plan/fit.js';
import type { Filtering } from '../../plugins/runner.js';
import type { Context, Maintaining } from '../../state/context.js';
import { excessOf, isAsLevel, levelOf } from '../../state/level.js';
import { plural } from '../../text/format.js';
import { Aim } from '../moves/aim.js';
import type { MigrationAnswer } from '../moves/answer.js';
import { MovePlan } from '../moves/move-plan.js';
import { loadOf } from '../moves/open-moves.js';
import { survey } from './survey.js';

const unevenness = z.strictObject({ deviation: z.number(), above: z.number(), below: z.number() });
export const levelSchema = z.strictObject({ cpu: unevenness, memory: unevenness });

export const LEVELLING: Maintaining = { servicedIds: [], stoppedIds: [], setbacks: [] };

/** In the sum of the squares of the nodes' excess loads. Less is noise. */
const MIN_GAIN = 1e-5;
/** These bound the search on a large cluster, and take in all of a small one. */
const MAX_TARGETS = 16;
const MAX_SWAPPERS = 300;
const MAX_REFUSALS = 20_000;

interface Movable {
  readonly partners: Partners;
  readonly node: number;
  readonly cpu: number;
  readonly memory: number;
}

/** A move, or two that trade places. */
interface Change {
  readonly moves: readonly (readonly [Movable, number])[];
  readonly gain: number;
}

const keyOf = ({ moves }: Change) =>
  moves.map(([{ partners }, node]) => `${partners[0]}>${node}`).join();

/** The moves that make the cluster more level, best first, and after them the swaps. */
function* changesOn({ state, policy }: Context, movables: readonly Movable[]): Generator<Change> {
  const { cpu, memory } = excessOf(state, policy.rebalance.usage);
  const { cpuCores, memoryMiB } = state.index;
  const gainAt = (node: number, cores: number, mebibytes: number) =>
    cpu[node]! ** 2 -
    (cpu[node]! + cores / cpuCores[node]!) ** 2 +
    memory[node]! ** 2 -
    (memory[node]! + mebibytes / memoryMiB[node]!) ** 2;
  const gainOf = (from: number, to: number, cores: number, mebibytes: number) =>
    from === to ? 0 : gainAt(from, -cores, -mebibytes) + gainAt(to, cores, mebibytes);
  const bestFirst = (changes: Change[]) => changes.sort((a, b) => b.gain - a.gain);

  const targets = state
    .readyNodes()
    .sort((a, b) => cpu[a]! + memory[a]! - cpu[b]! - memory[b]!)
    .slice(0, MAX_TARGETS);
  const moves: Change[] = [];
  for (const one of movables)
    for (const target of targets) {
      const gain = gainOf(one.node, target, one.cpu, one.memory);
      if (gain > MIN_GAIN) moves.push({ moves: [[one, target]], gain });
    }
  yield* bestFirst(moves);

  const offBy = ({ node }: Movable) => cpu[node]! ** 2 + memory[node]! ** 2;
  const swappers = movables.toSorted((a, b) => offBy(b) - offBy(a)).slice(0, MAX_SWAPPERS);
  const swaps: Change[] = [];
  for (const [at, a] of swappers.entries())
    for (const b of swappers.slice(at + 1)) {
      const gain = gainOf(a.node, b.node, a.cpu - b.cpu, a.memory - b.memory);
      if (gain > 2 * MIN_GAIN)
        swaps.push({
          moves: [
            [a, b.node],
            [b, a.node],
          ],
          gain,
        });
    }
  yield* bestFirst(swaps);
}

/** The demands of a change, if each of its moves fits after the one before. */
function demandsOf(context: Context, filtering: Filtering, { moves }: Change) {
  const { state } = context;
  return state.trying(async () => {
    const demands: Demand[] = [];
    for (const [{ partners }, node] of moves) {
      const demand = await withFilters(context, filtering, demandAt(state, partners));
      if (!passesAll(bindingChecks(context, demand, 'balance'), node)) return undefined;
      put(state, demand, node);
      demands.push(demand);
    }
    return demands;
  });
}

export async function restoreLevel(
  given: Context,
  filtering: Filtering,
  found: Level,
): Promise<MigrationAnswer> {
  const context = { ...given, maintaining: LEVELLING };
  const { state } = context;
  const { usage } = context.policy.rebalance;
  const plan = await MovePlan.open(context, new Aim(context, usage));
  const { migrations } = plan;
  let movables = survey(plan).movable.map((partners) => ({
    partners,
    node: state.nodeOf(partners[0]!)!,
    cpu: loadOf(state, partners, usage, 'cpuCores'),
    memory: loadOf(state, partners, usage, 'memoryMiB'),
  }));
  // Loads change during a maintenance, so the old level may be out of reach. This is enough to refill a node twice.
  const limit = 2 * Math.max(5, ...state.index.workloadsOn.map(({ length }) => length));
  const refused = new Set<string>();

  const improve = async () => {
    for (const change of changesOn(context, movables)) {
      if (refused.size >= MAX_REFUSALS) break;
      if (refused.has(keyOf(change))) continue;
      const demands = await demandsOf(context, filtering, change);
      if (!demands) {
        refused.add(keyOf(change));
        continue;
      }
      for (const [at, [moved, node]] of change.moves.entries()) {
        const why = 'It levels the cluster after a maintenance.';
        await plan.add(demands[at]!, node, { purpose: 'balance', why });
        movables = movables.filter((one) => one !== moved);
      }
      return true;
    }
    return false;
  };
  const isLevel = () => isAsLevel(levelOf(state, usage), found);
  while (!isLevel() && migrations.length < limit) if (!(await improve())) break;

  if (migrations.length === 0)
    return plan.answer(
      'NOTHING_TO_DO',
      isLevel()
        ? 'The cluster is as level as it was found.'
        : 'No allowed move makes the cluster more level.',
    );
  const result = isLevel() ? 'as level as it was found' : 'as level as a few moves can';
  return plan.answer(
    'DECIDED',
    `${plural(migrations.length, 'migration')} will make the cluster ${result}.`,
  );
}
