import { InlineRunner, openView, type Choice, type Runner, type Context } from '@berth/engine';
import type { Filter, Question, Questions, Strategy, WorkloadSpec } from '@berth/sdk';
import { copyOf, differenceOf } from './difference.js';
import { watchingImpurity } from './impurity.js';

/** The data in the view. It is the context's own, so a write to it shows afterwards. */
function shownOf(context: Context) {
  const { snapshot, nodes } = openView(context).view;
  return { snapshot, nodes };
}

/** Calls one plugin as the server would, and notes what it answers and what else it does. */
export class Recorder implements Runner {
  readonly answers: unknown[] = [];
  /** The first clock or source of randomness that it used. */
  impurity: string | undefined;
  /** The first input that it changed. */
  mutation: string | undefined;
  readonly #runner: Runner;

  constructor(strategies: readonly Strategy[], filters: readonly Filter[]) {
    this.#runner = new InlineRunner({
      strategies: new Map(strategies.map((strategy) => [strategy.name, strategy])),
      filters: new Map(filters.map((filter) => [filter.name, filter])),
    });
  }

  ask<Asked extends Question>(
    question: Asked,
    strategy: Choice,
    context: Context,
    request: Questions[Asked]['request'],
  ) {
    return this.#record({ view: shownOf(context), request, options: strategy.options }, () =>
      this.#runner.ask(question, strategy, context, request),
    );
  }

  filter(filter: Choice, context: Context, workload: WorkloadSpec) {
    return this.#record({ view: shownOf(context), workload, options: filter.options }, () =>
      this.#runner.filter(filter, context, workload),
    );
  }

  measure(strategy: Choice) {
    return this.#record({ options: strategy.options }, () => this.#runner.measure(strategy));
  }

  objective(strategy: Choice, context: Context) {
    return this.#record({ view: shownOf(context), options: strategy.options }, () =>
      this.#runner.objective(strategy, context),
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
