import type { Choice, Plugins } from './runner.js';

/** The strategy that was asked first, when the policy's fallback had to answer for it. */
export interface FailedStrategy extends Choice {
  readonly failure: string;
}

export interface Decided<Result> {
  readonly result: Result;
  /** Those that gave the result. */
  readonly plugins: Plugins;
  readonly failedStrategy?: FailedStrategy;
}

/** Decides again by the fallback when a plugin fails. If that fails too, the first failure stands. */
export async function withFallback<Result extends { answer: { outcome: string; summary: string } }>(
  plugins: Plugins,
  decide: (plugins: Plugins) => Promise<Result>,
): Promise<Decided<Result>> {
  const first = await decide(plugins);
  const fallback = first.answer.outcome === 'STRATEGY_FAILED' ? plugins.fallback?.() : undefined;
  const second = fallback && (await decide(fallback));
  if (!second || second.answer.outcome === 'STRATEGY_FAILED') return { result: first, plugins };

  const failure = first.answer.summary;
  const summary = `${second.answer.summary} This is the answer of the fallback, ${fallback.strategy.name}. ${failure}`;
  return {
    result: { ...second, answer: { ...second.answer, summary } },
    plugins: fallback,
    failedStrategy: { ...plugins.strategy, failure },
  };
}
