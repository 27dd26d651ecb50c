export const BACKTEST_KINDS = {
  PLACE: { label: 'Placements', noun: 'request' },
  REBALANCE: { label: 'Rebalances', noun: 'rebalance' },
  EVACUATE: { label: 'Evacuations', noun: 'evacuation' },
};

export type BacktestKind = keyof typeof BACKTEST_KINDS;

export const isBacktestKind = (kind: string): kind is BacktestKind =>
  Object.hasOwn(BACKTEST_KINDS, kind);

export const namesOfKind = (kind: string) => BACKTEST_KINDS[isBacktestKind(kind) ? kind : 'PLACE'];
