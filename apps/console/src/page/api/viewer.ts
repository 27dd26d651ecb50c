import type { Selected, Viewer as FullViewer } from '@berth/client';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, use, useEffect } from 'react';
import { ALL, VIEWER_KEY } from './queries';
import { berth } from './session';

export type Viewer = Selected<FullViewer, typeof ALL>;

export const ViewerContext = createContext<Viewer | undefined>(undefined);

/** No page is drawn until the viewer is known. */
export const useViewer = () => use(ViewerContext)!;

export function useIsOperator(): boolean {
  const role = use(ViewerContext)?.role;
  return role === 'OPERATOR' || role === 'ADMIN';
}

/** A tenant's token may read its own decisions, and nothing of the clusters. */
export const useIsTenant = () => use(ViewerContext)?.tenant != null;

/** The built-in admin is known without the database, so the heartbeat also looks for a decision. */
const HEARTBEAT = {
  viewer: ALL,
  decision: { __args: { id: '00000000-0000-0000-0000-000000000000' }, id: true },
} as const;

/** Who is signed in. Asking again and again also notices an outage, its end and a revoked token. */
export function useHeartbeat() {
  const client = useQueryClient();
  const query = useQuery({
    queryKey: [VIEWER_KEY],
    queryFn: ({ signal }) => berth().query(HEARTBEAT, { signal, timeoutSeconds: 10 }),
    select: ({ viewer }) => viewer,
    refetchInterval: ({ state }) => (state.errorUpdatedAt > state.dataUpdatedAt ? 1500 : 5000),
  });
  const lost = query.errorUpdatedAt > query.dataUpdatedAt;
  useEffect(() => {
    if (!lost) return undefined;
    return () =>
      void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== VIEWER_KEY });
  }, [lost, client]);
  return query.data;
}
