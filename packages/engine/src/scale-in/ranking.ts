import type { NodeVerdict } from '@berth/sdk';
import { printable } from '../format.js';
import { PluginFailure, readAnswer, type Plugins } from '../runner.js';
import type { Scene } from '../scene.js';

export interface Ranked {
  /** The acceptable nodes, first to go first. */
  readonly order: readonly number[];
  /** The others. */
  readonly kept: readonly number[];
  reasonOf(node: number): string;
}

/** Asks the strategy which of the candidates may go, and checks its answer. */
export async function rank(
  scene: Scene,
  { runner, strategy }: Plugins,
  candidates: Int32Array,
  count: number,
): Promise<Ranked> {
  const workloads = Array.from(candidates, (node) => scene.state.index.workloadsOn[node]!);
  const answer = await runner.ask('scaleIn', strategy, scene, {
    candidates: candidates.slice(),
    workloads,
    count,
  });
  return readAnswer('strategy', strategy, () => {
    const undecided = new Set(candidates);
    const reasons = new Map<number, string>();
    const note = ({ node, reason }: NodeVerdict) =>
      reasons.set(node, printable(reason).replace(/\.$/, ''));
    for (const verdict of answer.kept ?? []) note(verdict);
    const order = [...answer.nodes].map((verdict) => {
      const { node } = verdict;
      if (!undecided.delete(node)) {
        const name = scene.state.snapshot.nodes[node]?.id ?? node;
        throw new PluginFailure(
          'strategy',
          strategy,
          `listed node ${name}, which is no candidate or is listed twice`,
        );
      }
      note(verdict);
      return node;
    });
    return {
      order,
      kept: [...undecided],
      reasonOf: (node) => reasons.get(node) ?? `is not one that ${strategy.name} removes`,
    };
  });
}
