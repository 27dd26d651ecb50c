// Whether what the page shows is current, judged from all of its reads.
import { useQueryClient, type Query } from '@tanstack/react-query';
import { createContext, useEffect, useState } from 'react';
import { codeOf, isOutage } from './errors';
import { VIEWER_KEY } from './queries';

const LOOK_EVERY_MS = 500;
const SLOW_MS = 5000;

export interface Connection {
  readonly trouble?: 'databaseDown' | 'providerDown' | 'lost' | 'slow';
  /** When the oldest data was read that is shown although its refresh has failed or is late. */
  readonly outdatedSince?: number;
}

export const ConnectionContext = createContext<Connection>({});

/** Keeps each read's last failure and how long it has waited, both of which a new try resets. */
class Reads {
  readonly #failures = new WeakMap<Query, Error>();
  readonly #waitingSince = new WeakMap<Query, number>();

  note(query: Query): void {
    const { fetchStatus, error, errorUpdatedAt, dataUpdatedAt } = query.state;
    if (error) this.#failures.set(query, error);
    else if (dataUpdatedAt >= errorUpdatedAt) this.#failures.delete(query);
    if (fetchStatus === 'idle') this.#waitingSince.delete(query);
    else if (!this.#waitingSince.has(query)) this.#waitingSince.set(query, performance.now());
  }

  judge(queries: readonly Query[]): Connection {
    const hasData = ({ state }: Query) => state.data !== undefined;
    const isLate = (query: Query) =>
      performance.now() - (this.#waitingSince.get(query) ?? Infinity) > SLOW_MS;
    const readAt = queries
      .filter((query) => hasData(query) && (this.#failures.has(query) || isLate(query)))
      .map(({ state }) => state.dataUpdatedAt);
    const outdatedSince = readAt.length > 0 ? Math.min(...readAt) : undefined;

    // A panel that has nothing to show has its own notice of a failure.
    const outages = queries
      .filter((query) => hasData(query) || query.queryKey[0] === VIEWER_KEY)
      .map((query) => this.#failures.get(query))
      .filter(isOutage)
      .map(codeOf);
    if (outages.includes('DATABASE_UNAVAILABLE')) return { trouble: 'databaseDown', outdatedSince };
    if (outages.includes('SIGN_IN_UNAVAILABLE')) return { trouble: 'providerDown', outdatedSince };
    if (outages.some((code) => code !== 'TIMEOUT')) return { trouble: 'lost', outdatedSince };
    const isSlow = outages.length > 0 || queries.some(isLate);
    return { trouble: isSlow ? 'slow' : undefined, outdatedSince };
  }
}

export function useConnection(): Connection {
  const cache = useQueryClient().getQueryCache();
  const [connection, setConnection] = useState<Connection>({});
  useEffect(() => {
    const reads = new Reads();
    for (const query of cache.getAll()) reads.note(query);
    const unsubscribe = cache.subscribe(({ query }) => reads.note(query as Query));
    const timer = setInterval(() => {
      const next = reads.judge(cache.findAll({ type: 'active' }));
      setConnection((last) =>
        last.trouble === next.trouble && last.outdatedSince === next.outdatedSince ? last : next,
      );
    }, LOOK_EVERY_MS);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }, [cache]);
  return connection;
}
