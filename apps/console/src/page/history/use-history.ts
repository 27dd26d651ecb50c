import { useEffect, useState } from 'react';
import { useDecisions, type DecisionRow } from '../api/decisions';
import { useRead } from '../api/queries';
import { useSearch } from '../ui/use-search';
import { asDecisionFilter, NO_PLACE, type Filter } from './address';

const PAGE = 50;

/**
 * The rows that the address asks for. Once the reader pages back or opens a row, the address fixes where
 * the list starts, so that new decisions do not shift it.
 */
export function useHistory(filter: Filter) {
  const [search, update] = useSearch();
  const asOf = search.get('asOf') ?? undefined;
  const wanted = Math.max(PAGE, parseInt(search.get('rows') ?? '') || 0);
  const query = useDecisions(asDecisionFilter({ ...filter, to: asOf ?? filter.to }), PAGE);
  // Fixing the start begins another query, and the rows must not vanish meanwhile.
  const [held, setHeld] = useState<DecisionRow[]>();
  const rows = query.data?.slice(0, wanted) ?? held;

  const { hasNextPage, isFetching, error, fetchNextPage } = query;
  const loaded = query.data?.length;
  const isShort = loaded === undefined || (hasNextPage && loaded < wanted);
  useEffect(() => {
    if (loaded && isShort && !isFetching && !error) void fetchNextPage();
  }, [loaded, isShort, isFetching, error, fetchNextPage]);

  const since = { __args: { filter: asDecisionFilter({ ...filter, from: asOf }), first: 1 } };
  const newer = useRead(
    { decisions: { ...since, nodes: { id: true } } },
    { enabled: asOf !== undefined, everyMs: 10_000 },
  );

  const start = () => asOf ?? new Date(Date.parse(rows![0]!.createdAt) + 1).toISOString();
  const hasFailed = rows !== undefined && isShort && error !== null;
  return {
    list: { data: rows, error: hasFailed ? null : error, refetch: query.refetch },
    isComplete: !isShort,
    older: {
      hasNextPage: rows !== undefined && (isShort || hasNextPage || loaded > wanted),
      isFetchingNextPage: isShort && isFetching,
      isFetchNextPageError: hasFailed,
      error,
      fetchNextPage() {
        if (isShort) return loaded ? fetchNextPage() : query.refetch();
        setHeld(rows);
        return update({ asOf: start(), rows: String(wanted + PAGE), row: undefined });
      },
    },
    hasNewer: asOf !== undefined && Boolean(newer.data?.nodes.length),
    showNewest: () => update(NO_PLACE),
    /** Past the router, which would drop this change for the link's own that follows at once. */
    keepPlace: (row: string) => {
      const address = new URL(location.href);
      address.searchParams.set('asOf', start());
      address.searchParams.set('row', row);
      history.replaceState(history.state, '', address);
    },
  };
}
