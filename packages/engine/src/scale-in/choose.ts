import type { Check } from '../fit/check.js';
import { screen, screenAmong, type PassedOver } from '../fit/screen.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { candidateChecks, selectionChecks } from './candidates.js';
import { Emptying, type Hindrance } from './emptying.js';
import { Minimums } from './minimums.js';
import { rank, type Ranked } from './ranking.js';
import type { ScaleInQuestion } from './request.js';
import { Turns } from './turns.js';

/** The question with the policy's answers to what it leaves out. */
export function termsOf({ policy }: Context, question: ScaleInQuestion) {
  const { nodeSelector = policy.scaleIn.nodeSelector } = question;
  const { requireFit = policy.scaleIn.requireFit } = question;
  // No node can be shown to be spare until the work has been shown to fit.
  return { nodeSelector, requireFit: requireFit || policy.spareNodes > 0 };
}

interface Chosen {
  /** The rules that keep a node before the strategy sees it. */
  readonly checks: readonly Check[];
  readonly passedOver: readonly PassedOver[];
  /** Undefined when the rules leave no candidate. */
  readonly ranked?: Ranked;
  /** The acceptable nodes, in the order in which they were or would have been tried. */
  readonly order: readonly number[];
  readonly chosen: readonly number[];
  readonly emptying?: Emptying;
}

function turnedAway(code: string, nodes: readonly number[], problem: Check['problem']) {
  return nodes.length === 0 ? [] : [{ check: { code, passes: () => false, problem }, nodes }];
}

/** Walks the strategy's order, and skips each node that its pool needs or whose work has no home. */
export async function choose(
  context: Context,
  plugins: Plugins,
  question: ScaleInQuestion,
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
  const emptying = requireFit ? new Emptying(context, plugins, ranked.order) : undefined;
  const minimums = new Minimums(context);
  const minimum = minimums.check();
  const turns = new Turns(context, ranked, selected.kept);
  const [order, chosen, needed]: [number[], number[], number[]] = [[], [], []];
  const hindered = new Map<number, Hindrance>();

  for (const node of turns) {
    order.push(node);
    if (chosen.length === question.count) continue;
    if (!minimum.passes(node)) {
      needed.push(node);
      continue;
    }
    const hindrance = await emptying?.remove(node);
    if (hindrance) hindered.set(node, hindrance);
    else {
      chosen.push(node);
      minimums.remove(node);
      turns.remove(node);
    }
  }

  passedOver.push(
    ...turnedAway('KEPT_BY_STRATEGY', ranked.kept, (node) => ranked.reasonOf(node)),
    ...[...new Set([...hindered.values()].map(({ code }) => code))].flatMap((code) =>
      turnedAway(
        code,
        [...hindered.keys()].filter((node) => hindered.get(node)!.code === code),
        (node) => hindered.get(node)!.explain(),
      ),
    ),
    ...turnedAway(minimum.code, needed, (node) => minimum.problem(node)),
  );
  return { checks, passedOver, ranked, order, chosen, emptying };
}
