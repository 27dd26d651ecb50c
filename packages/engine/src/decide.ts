// The whole pipeline, for every question. It has no I/O and no clock, and leaves the state as it found it.
import { withOrder } from './plan/verify.js';
import { PluginFailure, type Choice, type Plugins } from './plugins/runner.js';
import { QUESTIONS, type InputOf, type Kind, type ResultOf } from './questions/questions.js';
import type { Context } from './state/context.js';

/** The strategy that was asked first, when the policy's fallback had to answer for it. */
export interface FailedStrategy extends Choice {
  readonly failure: string;
}

export interface Decided<Asked extends Kind> {
  readonly result: ResultOf<Asked>;
  /** Those that gave the result. */
  readonly plugins: Plugins;
  readonly failedStrategy?: FailedStrategy;
}

/** Steps are tried on the context's own state, so nothing else may use that until this has settled. */
export async function decide<Asked extends Kind>(
  kind: Asked,
  context: Context,
  plugins: Plugins,
  input: InputOf<Asked>,
): Promise<Decided<Asked>> {
  const question = QUESTIONS[kind];
  const ask = async (chosen: Plugins): Promise<ResultOf<Asked>> => {
    try {
      // The question finds the nodes that pass the constraints, and the strategy chooses among them.
      const result = await context.state.trying(() => question.answer(context, chosen, input));
      // The verifier runs the plan, to find what each step has to wait for.
      return { ...result, answer: await withOrder(context, chosen, result.answer) };
    } catch (error) {
      if (!(error instanceof PluginFailure)) throw error;
      return question.failure(context, input, error.message);
    }
  };

  // When a plugin fails, the policy's fallback is asked. If that fails too, the first failure stands.
  const first = await ask(plugins);
  const fallback = first.answer.outcome === 'STRATEGY_FAILED' ? plugins.fallback?.() : undefined;
  const second = fallback && (await ask(fallback));
  if (!second || second.answer.outcome === 'STRATEGY_FAILED') return { result: first, plugins };

  const failure = first.answer.summary;
  const summary = `${second.answer.summary} This is the answer of the fallback, ${fallback.strategy.name}. ${failure}`;
  return {
    result: { ...second, answer: { ...second.answer, summary } },
    plugins: fallback,
    failedStrategy: { ...plugins.strategy, failure },
  };
}
