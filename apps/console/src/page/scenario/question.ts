// A scenario as its form and its address have it.
import type { ScenarioInput } from '@berth/client';
import type { Node } from '../api/clusters';
import { splitList } from '../plan/request/fields';

/** `growth` is in percent, and `memory` in GiB. */
export const NO_CHANGE = { lose: '', add: '', like: '', cores: '', memory: '', growth: '' };

export type Question = typeof NO_CHANGE;

export const isAsked = ({ lose, add, growth }: Question) => Boolean(lose || add || growth);

type Model = Pick<Node, 'id' | 'cpuCores' | 'memoryMiB'>;

/** A size that is left out is that of the node to copy. */
export function inputOf(
  clusterId: string,
  question: Question,
  nodes: readonly Model[],
): ScenarioInput {
  const { lose, add, like, cores, memory, growth } = question;
  const model = nodes.find(({ id }) => id === like);
  const added = {
    count: Number(add),
    like: like || null,
    cpuCores: cores ? Number(cores) : (model?.cpuCores ?? 0),
    memoryMiB: memory ? Number(memory) * 1024 : (model?.memoryMiB ?? 0),
  };
  return {
    clusterId,
    loseNodeIds: splitList(lose),
    addNodes: added.count === 0 ? [] : [added],
    growth: 1 + Number(growth) / 100,
  };
}
