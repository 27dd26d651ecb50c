import { InlineRunner, openView, type Choice, type Context } from '@berth/engine';
import type { Question, Questions, WorkloadSpec } from '@berth/sdk';
import { copyOf, differenceOf } from './difference.js';
import { watchingImpurity } from './impurity.js';

/** The data in the view. It is the context's own, so a write to it shows afterwards. */
function shownOf(context: Context) {
  const { snapshot, nodes } = openView(context).view;
  return { snapshot, nodes };
}

/** Calls one plugin as the server would, and notes what it answers and what else it does. */
export class Recorder extends InlineRunner {
  readonly answers: unknown[] = [];
  /** The first clock or source of randomness that it used. */
  impurity: string | undefined;
  /** The first input that it changed. */
  mutation: string | undefined;

  override ask<Asked extends Question>(
    question: Asked,
    strategy: Choice,
    context: Context,
    request: Questions[Asked]['request'],
  ) {
    return this.#record({ view: shownOf(context), request, options: strategy.options }, () =>
      super.ask(question, strategy, context, request),
    );
  }

  override filter(filter: Choice, context: Context, workload: WorkloadSpec) {
    return this.#record({ view: shownOf(context), workload, options: filter.options }, () =>
      super.filter(filter, context, workload),
    );
  }

  override measure(strategy: Choice) {
    return this.#record({ options: strategy.options }, () => super.measure(strategy));
  }

  override objective(strategy: Choice, context: Context) {
    return this.#record({ view: shownOf(context), options: strategy.options }, () =>
      super.objective(strategy, context),
    );
  }

  /** The inline runner has called the plugin by the time that it returns its promise. */
  async #record<Answer>(inputs: object, call: () => Promise<Answer>): Promise<Answer> {
    const before = copyOf(inputs);
    const pending = watchingImpurity(call, (what) => (this.impurity ??= what));
    this.mutation ??= differenceOf(before, inputs);
    const answer = await pending;
    this.answers.push(copyOf(answer));
    return answer;
  }
}
