import { currentToken, endSession, REFUSED_TOKEN } from '@berth/browser-session';
import type { Known, Patience, Query, QueryGenqlSelection, Selected } from '@berth/client';
import {
  MutationCache,
  QueryCache,
  QueryClient,
  useMutation,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { isMalformedToken, isOutage, mayPass } from './errors';
import { berth } from './session';

/** Selects every scalar field. */
export const ALL = { __scalar: true } as const;

export const VIEWER_KEY = 'viewer';
const RETRY_MS = 5000;

/** A `refetchInterval` that stops at an error which asking again cannot mend. */
export function every(milliseconds: number | false) {
  return ({ state: { error } }: { state: { error: Error | null } }) =>
    error ? mayPass(error) && RETRY_MS : milliseconds;
}

type Answer<Fields> = Selected<Query, Fields>[keyof Selected<Query, Fields>];

type ReadOptions<Data> = Pick<
  UseQueryOptions<Data>,
  'enabled' | 'placeholderData' | 'staleTime'
> & {
  everyMs?: number | ((data: Data | undefined) => number | false);
  wait?: Patience;
};

/** Reads one root field. The selection is also its key in the cache. */
export function useRead<Fields extends QueryGenqlSelection>(
  selection: Fields & Known<Fields, QueryGenqlSelection>,
  { everyMs, wait, ...options }: ReadOptions<Answer<Fields>> = {},
) {
  return useQuery<Answer<Fields>>({
    ...options,
    queryKey: [selection],
    queryFn: async ({ signal }) =>
      Object.values(
        await berth().query<Fields>(selection, { signal, ...wait }),
      )[0] as Answer<Fields>,
    refetchInterval: (query) =>
      every(typeof everyMs === 'function' ? everyMs(query.state.data) : (everyMs ?? false))(query),
  });
}

export function createQueryClient(): QueryClient {
  const onError = (error: Error) => {
    // A read that was still on its way at a sign-out has no token to blame.
    if (isMalformedToken(error) && currentToken()) endSession(REFUSED_TOKEN);
    // The heartbeat tells an outage from one failed request, so it looks now.
    else if (isOutage(error))
      void client.refetchQueries({ queryKey: [VIEWER_KEY] }, { cancelRefetch: false });
  };
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({
      onError(error, { queryKey }) {
        if (queryKey[0] !== VIEWER_KEY || !isOutage(error)) onError(error);
      },
    }),
    mutationCache: new MutationCache({ onError }),
    // Loopback works with no network, and a change must never wait to be sent at some later time.
    defaultOptions: {
      queries: { networkMode: 'always', retry: false, refetchInterval: every(false) },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}

/** A change, after which the page is read again. That holds for a failure too: its reply may be lost. */
export function useChange<Result, Input = void>(mutationFn: (input: Input) => Promise<Result>) {
  const client = useQueryClient();
  return useMutation({ mutationFn, onSettled: () => void client.invalidateQueries() });
}
