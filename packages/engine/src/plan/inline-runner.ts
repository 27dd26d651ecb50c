import {
  parseInput,
  type ClusterView,
  type Filter,
  type FilterVerdict,
  type Measure,
  type Objective,
  type Question,
  type Questions,
  type Strategy,
  type WorkloadSpec,
} from '@berth/sdk';
import {
  measureSchema,
  PluginFailure,
  readAnswer,
  type Choice,
  type Role,
  type Runner,
} from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import { openView } from './what-if.js';

type Answering = {
  [Asked in Question]?: (
    view: ClusterView,
    request: Questions[Asked]['request'],
    options: unknown,
  ) => Questions[Asked]['answer'];
};

/** The loaded plugins' strategies and filters, by name. */
export interface Extensions {
  readonly strategies: ReadonlyMap<string, Strategy>;
  readonly filters: ReadonlyMap<string, Filter>;
}

function isThenable(value: unknown): boolean {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';
}

/** Runs plugins on the caller's thread, on the engine's own columns. */
export class InlineRunner implements Runner {
  constructor(private readonly extensions: Extensions) {}

  ask<Asked extends Question>(
    question: Asked,
    choice: Choice,
    context: Context,
    request: Questions[Asked]['request'],
  ): Promise<Questions[Asked]['answer']> {
    const strategy: Answering | undefined = this.extensions.strategies.get(choice.name);
    return this.#call('strategy', choice, context, (view) => {
      const answer = strategy?.[question];
      if (!answer) throw new PluginFailure('strategy', choice, `has no method ${question}`);
      return answer.call(strategy, view, request, choice.options);
    });
  }

  filter(choice: Choice, context: Context, workload: WorkloadSpec): Promise<FilterVerdict> {
    const filter = this.extensions.filters.get(choice.name)!;
    return this.#call('filter', choice, context, (view) =>
      filter.filter(view, workload, choice.options),
    );
  }

  async measure(choice: Choice): Promise<Measure | undefined> {
    const strategy = this.extensions.strategies.get(choice.name);
    return readAnswer('strategy', choice, () =>
      parseInput(measureSchema, strategy?.measure?.(choice.options), 'measure'),
    );
  }

  async objective(choice: Choice, context: Context): Promise<{ returned: Objective } | undefined> {
    const strategy = this.extensions.strategies.get(choice.name);
    if (!strategy?.objective) return undefined;
    return {
      returned: await this.#call('strategy', choice, context, (view) =>
        strategy.objective!(view, choice.options),
      ),
    };
  }

  async #call<Answer>(
    role: Role,
    choice: Choice,
    context: Context,
    call: (view: ClusterView) => Answer,
  ): Promise<Answer> {
    return readAnswer(role, choice, () => {
      const { view, close } = openView(context);
      let answer: Answer;
      try {
        answer = call(view);
      } finally {
        close();
      }
      if (!isThenable(answer)) return answer;
      // Waiting could hang the cluster, and an unhandled rejection would end the process.
      Promise.resolve(answer).catch(() => {});
      throw new PluginFailure(role, choice, 'returned a promise; it must be synchronous');
    });
  }
}
