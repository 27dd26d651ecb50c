import type { EventFilter } from '@berth/client';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { ALL, every } from '../api/queries';
import { berth } from '../api/session';
import { words } from '../format';
import { paths } from '../paths';
import { Hint } from '../ui/page';
import { Empty, Loaded, MoreButton } from '../ui/states';
import { Timestamp } from '../ui/time';

const EVENT = {
  id: true,
  at: true,
  clusterId: true,
  decisionId: true,
  type: true,
  actor: true,
  summary: true,
} as const;

export function EventList({
  filter,
  oldestFirst = false,
}: {
  filter: EventFilter;
  oldestFirst?: boolean;
}) {
  const query = useInfiniteQuery({
    queryKey: ['events', filter, oldestFirst],
    initialPageParam: null as string | null,
    queryFn: async ({ pageParam: after, signal }) => {
      const __args = { filter, oldestFirst, first: 20, after };
      const events = { __args, nodes: EVENT, pageInfo: ALL } as const;
      return (await berth().query({ events }, { signal })).events;
    },
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    select: ({ pages }) => pages.flatMap(({ nodes }) => nodes),
    // Entries do not shift under someone who has paged back.
    refetchInterval: (read) =>
      every((oldestFirst || (read.state.data?.pages.length ?? 0) < 2) && 5000)(read),
  });
  const isOfOne = filter.decisionId != null;
  return (
    <>
      <Loaded query={query} empty={<Empty title="Nothing has been logged" />}>
        {(events) => (
          <ol className="rows">
            {events.map(({ id, at, clusterId, decisionId, type, actor, summary }) => {
              const title = <strong>{words(type.replace('.', ' '))}</strong>;
              return (
                <li key={id}>
                  {decisionId && !isOfOne ? (
                    <Link className="row-link" to={paths.decision(decisionId)}>
                      {title}
                    </Link>
                  ) : (
                    title
                  )}
                  <Hint>
                    <Timestamp at={at} />, by {actor}
                    {clusterId && !isOfOne && !filter.clusterId && `, on ${clusterId}`}
                  </Hint>
                  {summary}
                </li>
              );
            })}
          </ol>
        )}
      </Loaded>
      <MoreButton query={query}>Show {oldestFirst ? 'later' : 'earlier'} events</MoreButton>
    </>
  );
}
