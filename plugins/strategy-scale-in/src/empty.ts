import { defineStrategy, type NodeVerdict, type Strategy, type Workload } from '@berth/sdk';
import { byAge } from './by-age.js';

function isLive({ state, stopping }: Workload): boolean {
  return (state === 'running' || state === 'pending') && !stopping;
}

function strategyFor(
  name: string,
  description: string,
  emptiness: string,
  counts: (workload: Workload) => boolean,
): Strategy {
  return defineStrategy({
    name,
    description,
    scaleIn({ snapshot }, { candidates, workloads }) {
      const workloadsOn = new Map(Array.from(candidates, (node, at) => [node, workloads[at]!]));
      const [nodes, kept]: [NodeVerdict[], NodeVerdict[]] = [[], []];
      for (const node of byAge(snapshot, candidates, 'newest')) {
        const [first, ...others] = workloadsOn
          .get(node)!
          .map((position) => snapshot.workloads[position]!)
          .filter(counts);
        if (!first)
          nodes.push({ node, reason: emptiness, score: snapshot.nodes[node]!.createIndex });
        else
          kept.push({
            node,
            reason: `is not empty: it has ${first.name}${others.length > 0 ? ` and ${others.length} more` : ''}`,
          });
      }
      return { nodes, kept };
    },
  });
}

export const empty = strategyFor(
  'empty',
  'Removes only nodes with no live workload, the newest first.',
  'is empty',
  isLive,
);

export const emptyIgnoreSystem = strategyFor(
  'empty_ignore_system',
  'Removes only nodes with no live workload but system ones, the newest first.',
  'is empty, system workloads aside',
  (workload) => isLive(workload) && !workload.system,
);
