import { useQuery } from '@tanstack/react-query';
import { ALL } from './queries';
import { berth } from './session';

export function useStrategies() {
  return useQuery({
    queryKey: ['strategies'],
    queryFn: async ({ signal }) =>
      (await berth().query({ strategies: ALL }, { signal })).strategies,
    staleTime: 60_000,
  });
}
