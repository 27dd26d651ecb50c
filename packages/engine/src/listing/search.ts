// Finds a cluster's nodes and workloads by part of a name or an id.
import type { Context } from '../state/context.js';
import { asEnum } from '../text/format.js';

interface Named {
  readonly id: string;
  readonly name?: string | undefined;
}

/** `text` is in lower case. */
export const isFoundBy = ({ id, name = id }: Named, text: string) =>
  name.toLowerCase().includes(text) || id.toLowerCase().includes(text);

/** The first matches, with those that have exactly this name or id ahead of the others. */
export function bestMatches<Item extends Named>(
  matches: readonly Item[],
  text: string,
  first: number,
): Item[] {
  const isExact = ({ id, name = id }: Item) =>
    name.toLowerCase() === text || id.toLowerCase() === text;
  const others = matches.slice(0, first).filter((item) => !isExact(item));
  return [...matches.filter(isExact), ...others].slice(0, first);
}

/** `text` is in lower case. A context's tenant finds its own workloads, and no node. */
export function searchCluster({ state, tenant }: Context, text: string, first: number) {
  const { index, snapshot } = state;
  const nodes = tenant === null ? snapshot.nodes.filter((node) => isFoundBy(node, text)) : [];
  const workloads = snapshot.workloads.filter(
    (workload, position) =>
      workload.state !== 'finished' &&
      isFoundBy(workload, text) &&
      (tenant === null || state.ownerAt(position) === tenant),
  );
  return {
    nodeCount: nodes.length,
    nodes: bestMatches(nodes, text, first).map(({ id, name = id }) => ({ id, name })),
    workloadCount: workloads.length,
    workloads: bestMatches(workloads, text, first).map(({ id, name, nodeId, state: runState }) => ({
      id,
      name,
      nodeId,
      nodeName: snapshot.nodes[index.nodePosition(nodeId)!]!.name ?? nodeId,
      state: asEnum(runState as Exclude<typeof runState, 'finished'>),
    })),
  };
}
