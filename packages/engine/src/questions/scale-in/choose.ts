import { groupBy } from '../../collections/collections.js';
import type { Check } from '../../constraints/check.js';
import { screen, screenAmong, type PassedOver } from '../../constraints/screen.js';
import type { Migration } from '../../plan/steps.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import { arrivalOf, candidateChecks, selectionChecks } from '../../plan/removal-rules.js';
import { Emptying, type Refusal } from '../../plan/emptying.js';
import { Minimums } from '../../plan/minimums.js';
import { rank, type Ranked } from '../../plan/removal-ranking.js';
import type { ScaleInQuestion } from './request.js';
import { inZoneOrder } from './zone-order.js';

/** The question with the policy's answers to what it leaves out. */
export function termsOf({ policy }: Context, question: ScaleInQuestion) {
  const { nodeSelector = policy.scaleIn.nodeSelector } = question;
  const { requireFit = policy.scaleIn.requireFit } = question;
  // No node can be shown to be spare until the work has been shown to fit.
  return { nodeSelector, requireFit: requireFit || policy.spareNodes > 0 };
}

export interface Chosen {
  /** The rules that keep a node before the strategy sees it. */
  readonly checks: readonly Check[];
  readonly passedOver: readonly PassedOver[];
  /** Undefined when the rules leave no candidate. */
  readonly ranked?: Ranked;
  /** The acceptable nodes, in the order in which they were or would have been tried. */
  readonly order: readonly number[];
  readonly chosen: readonly number[];
  readonly emptying?: Emptying;
  /** Given where the plan has to move the work itself. */
  readonly migrations?: readonly Migration[];
}

function turnedAway(code: string, nodes: readonly number[], problem: Check['problem']) {
  return nodes.length === 0 ? [] : [{ check: { code, passes: () => false, problem }, nodes }];
}

/** One entry for each code. */
export function passedOverFor(refused: ReadonlyMap<number, Refusal>): PassedOver[] {
  return [...groupBy(refused.keys(), (node) => refused.get(node)!.code)].flatMap(([code, nodes]) =>
    turnedAway(code, nodes, (node) => refused.get(node)!.explain()),
  );
}

/**
 * Walks the strategy's order, and skips each node that its pool needs or whose work has no home. It
 * leaves the work on its new nodes. `refused` has the nodes that are known to have to stay.
 */
export async function choose(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
  refused: Map<number, Refusal>,
): Promise<Chosen> {
  const { nodeSelector, requireFit } = termsOf(context, question);
  const selection = selectionChecks(context, nodeSelector, question.poolId);
  const selected = screen(context.state.index.nodeCount, selection);
  const rules = [
    ...candidateChecks(context, selected.kept, requireFit),
    new Minimums(context).check(),
  ];
  const screened = screenAmong(selected.kept.slice(), rules);
  const checks = [...selection, ...rules];
  const passedOver = [...selected.passedOver, ...screened.passedOver];
  if (screened.kept.length === 0) return { checks, passedOver, order: [], chosen: [] };

  const ranked = await rank(context, plugins, screened.kept, question.count);
  const emptying = requireFit
    ? new Emptying(context, plugins, arrivalOf(context, true), ranked.order)
    : undefined;
  const minimums = new Minimums(context);
  const minimum = minimums.check();
  const [order, chosen, needed]: [number[], number[], number[]] = [[], [], []];

  for (const node of inZoneOrder(context, ranked, selected.kept, chosen)) {
    order.push(node);
    if (chosen.length === question.count) continue;
    if (!minimum.passes(node)) {
      needed.push(node);
      continue;
    }
    const refusal = refused.get(node) ?? (await emptying?.remove(node));
    if (refusal) refused.set(node, refusal);
    else {
      chosen.push(node);
      minimums.remove(node);
    }
  }

  passedOver.push(
    ...turnedAway('KEPT_BY_STRATEGY', ranked.kept, (node) => ranked.reasonOf(node)),
    ...passedOverFor(refused),
    ...turnedAway(minimum.code, needed, (node) => minimum.problem(node)),
  );
  return { checks, passedOver, ranked, order, chosen, emptying };
}
