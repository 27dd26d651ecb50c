import { useInfiniteQuery } from '@tanstack/react-query';
import { ALL, every } from '../api/queries';
import { berth } from '../api/session';
import { Hint, Panel } from '../ui/page';
import { Loaded, MoreButton } from '../ui/states';
import { Timestamp } from '../ui/time';

const EVENT = { id: true, at: true, type: true, actor: true, summary: true } as const;

export function Story({ decisionId }: { decisionId: string }) {
  const query = useInfiniteQuery({
    queryKey: ['story', decisionId],
    initialPageParam: null as string | null,
    queryFn: async ({ pageParam: after, signal }) => {
      const __args = { filter: { decisionId }, oldestFirst: true, first: 20, after };
      const events = { __args, nodes: EVENT, pageInfo: ALL } as const;
      return (await berth().query({ events }, { signal })).events;
    },
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    refetchInterval: every(5000),
  });
  return (
    <Panel title="Story" hint="The decision and all that followed from it">
      <Loaded query={query}>
        {({ pages }) => (
          <ol className="rows">
            {pages
              .flatMap(({ nodes }) => nodes)
              .map(({ id, at, type, actor, summary }) => (
                <li key={id}>
                  <strong>{type}</strong>
                  <Hint>
                    <Timestamp at={at} />, by {actor}
                  </Hint>
                  {summary}
                </li>
              ))}
          </ol>
        )}
      </Loaded>
      <MoreButton query={query}>Show later events</MoreButton>
    </Panel>
  );
}
