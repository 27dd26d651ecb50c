import type { NodeVerdict } from '@berth/sdk';
import { printable } from '../text/format.js';
import { PluginFailure, readAnswer, type Plugins } from '../plugins/runner.js';
import type { Context } from '../state/context.js';

export interface Ranked {
  /** The acceptable nodes, first to go first. */
  readonly order: readonly number[];
  /** The others. */
  readonly kept: readonly number[];
  reasonOf(node: number): string;
  /** Undefined for a node that has no equals. */
  scoreOf(node: number): number | undefined;
}

/** Asks the strategy which of the candidates may go, and checks its answer. */
export async function rank(
  context: Context,
  { runner, strategy }: Plugins,
  candidates: Int32Array,
  count: number,
): Promise<Ranked> {
  const workloads = Array.from(candidates, (node) => context.state.index.workloadsOn[node]!);
  const answer = await runner.ask('scaleIn', strategy, context, {
    candidates: candidates.slice(),
    workloads,
    count,
  });
  const fail = (problem: string) => new PluginFailure('strategy', strategy, problem);
  return readAnswer('strategy', strategy, () => {
    const undecided = new Uint8Array(context.state.index.nodeCount);
    for (const node of candidates) undecided[node] = 1;
    const reasons = new Map<number, string>();
    const scores = new Map<number, number>();
    const note = ({ node, reason, score }: NodeVerdict) => {
      if (typeof reason !== 'string') throw fail('gave a node no reason');
      reasons.set(node, reason);
      if (typeof score === 'number') scores.set(node, score);
    };
    for (const verdict of answer.kept ?? []) note(verdict);
    const order = [...answer.nodes].map((verdict) => {
      const { node } = verdict;
      if (typeof node !== 'number' || undecided[node] !== 1) {
        const { index, snapshot } = context.state;
        const name = snapshot.nodes[node] ? index.nodeName(node) : node;
        throw fail(`listed node ${name}, which is no candidate or is listed twice`);
      }
      undecided[node] = 0;
      note(verdict);
      return node;
    });
    const unlisted = `is not one that ${strategy.name} removes`;
    return {
      order,
      kept: Array.from(candidates).filter((node) => undecided[node] === 1),
      scoreOf: (node) => scores.get(node),
      reasonOf: (node) => printable(reasons.get(node) ?? unlisted).replace(/\.$/, ''),
    };
  });
}
