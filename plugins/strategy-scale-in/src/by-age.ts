import { defineStrategy, type Column, type Snapshot, type Strategy } from '@berth/sdk';

/** Candidates by when they joined. Among equals the lowest id comes first, either way. */
export function byAge(
  { nodes }: Snapshot,
  candidates: Column,
  first: 'newest' | 'oldest',
): number[] {
  const sign = first === 'newest' ? -1 : 1;
  return [...candidates].sort(
    (a, b) => sign * (nodes[a]!.createIndex - nodes[b]!.createIndex) || a - b,
  );
}

function strategyFor(first: 'newest' | 'oldest'): Strategy {
  return defineStrategy({
    name: `${first}_create_index`,
    description: `Removes the nodes that joined ${first === 'newest' ? 'last' : 'first'}.`,
    scaleIn: ({ snapshot }, { candidates }) => ({
      nodes: byAge(snapshot, candidates, first).map((node) => ({
        node,
        score: snapshot.nodes[node]!.createIndex,
        reason: `is among the ${first}, with create index ${snapshot.nodes[node]!.createIndex}`,
      })),
    }),
  });
}

export const newestCreateIndex = strategyFor('newest');
export const oldestCreateIndex = strategyFor('oldest');
