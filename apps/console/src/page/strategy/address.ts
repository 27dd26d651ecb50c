import type { StrategyInput } from '@berth/client';

/** A chosen strategy as the address keeps it. Both are empty when none is chosen. */
export type WrittenStrategy = Record<'strategy' | 'options', string>;

export function strategyOf({ strategy, options }: WrittenStrategy): StrategyInput | undefined {
  if (!strategy) return undefined;
  try {
    return { name: strategy, options: JSON.parse(options) as unknown };
  } catch {
    return { name: strategy, options: {} };
  }
}

export const writtenAs = (chosen: StrategyInput | undefined): WrittenStrategy => ({
  strategy: chosen?.name ?? '',
  options: JSON.stringify(chosen?.options) ?? '',
});
