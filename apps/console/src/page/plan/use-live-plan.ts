import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { berth, useToken } from '../api/session';

/** Reads the plan again as soon as a status changes. Its polling covers notes, and a failed socket. */
export function useLivePlan(decisionId: string, underWay: boolean): void {
  const client = useQueryClient();
  // A subscription ends with its token, so a renewed token starts a new one.
  const token = useToken();
  useEffect(() => {
    if (!underWay || !token) return undefined;
    const leaving = new AbortController();
    async function follow() {
      const changes = berth().subscribe(
        { actionChanged: { __args: { decisionId }, id: true } },
        { signal: leaving.signal, retries: 5 },
      );
      for await (const _ of changes) {
        // That also covers what is left on an evacuation's nodes.
        void client.invalidateQueries(
          { queryKey: [{ decision: { __args: { id: decisionId } } }] },
          { cancelRefetch: false },
        );
      }
    }
    follow().catch(() => {});
    return () => leaving.abort();
  }, [client, decisionId, underWay, token]);
}
