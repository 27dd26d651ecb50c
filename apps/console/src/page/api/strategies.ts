import { ALL, useRead } from './queries';

export const useStrategies = () => useRead({ strategies: ALL }, { staleTime: 60_000 });
