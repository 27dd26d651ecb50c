import type { Backtest as FullBacktest, BacktestStatus, Selected } from '@berth/client';
import { ALL, useRead } from './queries';

const FIGURES = { ...ALL, plans: { ...ALL, objective: ALL } } as const;
const BACKTEST = { ...ALL, actual: FIGURES, other: FIGURES } as const;

export type Backtest = Selected<FullBacktest, typeof BACKTEST>;
export type Figures = NonNullable<Backtest['actual']>;

export const isAtWork = ({ status }: { status: BacktestStatus }) =>
  status === 'QUEUED' || status === 'RUNNING';

export const useBacktest = (id: string) =>
  useRead(
    { backtest: { __args: { id }, ...BACKTEST, series: { at: true, actual: ALL, other: ALL } } },
    { everyMs: (backtest) => (backtest && isAtWork(backtest) ? 700 : false) },
  );

export const useBacktests = (clusterId: string) =>
  useRead(
    { backtests: { __args: { clusterId, first: 50 }, ...BACKTEST } },
    { everyMs: (backtests) => (backtests?.some(isAtWork) ? 1500 : 10_000) },
  );
