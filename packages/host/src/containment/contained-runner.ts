import {
  measureSchema,
  openView,
  PluginFailure,
  readAnswer,
  type Choice,
  type Role,
  type Runner,
  type Context,
} from '@berth/engine';
import {
  parseInput,
  type FilterVerdict,
  type Measure,
  type Objective,
  type Question,
  type Questions,
  type WorkloadSpec,
} from '@berth/sdk';
import type { PluginPool } from './plugin-pool.js';
import type { Allowance } from './plugin-process.js';
import type { Call } from './protocol.js';

/** By the filter's name. */
export type FailedFilters = Map<string, unknown>;

/** For one decision. Built-in plugins run inline; the others share one allowance of time. */
export class ContainedRunner implements Runner {
  readonly #allowance: Allowance;
  /** A copy: within one runner, a filter that fails on one workload is still asked about the next. */
  readonly #earlierFailures: FailedFilters;

  constructor(
    private readonly inline: Runner,
    /** Undefined for a built-in one. */
    private readonly poolOf: (role: Role, name: string) => PluginPool | undefined,
    private readonly has: (strategy: string, method: 'measure' | 'objective') => boolean,
    seconds: number,
    /** Shared with the fallback's runner, which would otherwise wait for the same failure again. */
    private readonly failedFilters: FailedFilters,
  ) {
    this.#allowance = { seconds, spentMs: 0 };
    this.#earlierFailures = new Map(failedFilters);
  }

  ask<Asked extends Question>(
    question: Asked,
    strategy: Choice,
    context: Context,
    request: Questions[Asked]['request'],
  ): Promise<Questions[Asked]['answer']> {
    return (
      this.#call('strategy', strategy, question, context, request) ??
      this.inline.ask(question, strategy, context, request)
    );
  }

  async filter(filter: Choice, context: Context, workload: WorkloadSpec): Promise<FilterVerdict> {
    if (this.#earlierFailures.has(filter.name)) throw this.#earlierFailures.get(filter.name);
    try {
      return await (this.#call<FilterVerdict>('filter', filter, 'filter', context, workload) ??
        this.inline.filter(filter, context, workload));
    } catch (error) {
      this.failedFilters.set(filter.name, error);
      throw error;
    }
  }

  async measure(strategy: Choice): Promise<Measure | undefined> {
    const called = this.has(strategy.name, 'measure')
      ? this.#call('strategy', strategy, 'measure')
      : undefined;
    if (!called) return this.inline.measure(strategy);
    const measure = await called;
    return readAnswer('strategy', strategy, () => parseInput(measureSchema, measure, 'measure'));
  }

  async objective(
    strategy: Choice,
    context: Context,
  ): Promise<{ returned: Objective } | undefined> {
    const called = this.has(strategy.name, 'objective')
      ? this.#call<Objective>('strategy', strategy, 'objective', context)
      : undefined;
    return called ? { returned: await called } : this.inline.objective(strategy, context);
  }

  /** Undefined for a built-in plugin. The engine checks what is answered, as it does for any. */
  #call<Answer>(
    role: Role,
    choice: Choice,
    method: Call['method'],
    context?: Context,
    request?: unknown,
  ): Promise<Answer> | undefined {
    const { name, options } = choice;
    const pool = this.poolOf(role, name);
    if (!pool) return undefined;
    const opened = context && openView(context);
    return pool
      .call({ role, name, method, options, request }, opened?.view, this.#allowance)
      .finally(() => opened?.close())
      .then((outcome) => {
        if ('problem' in outcome) throw new PluginFailure(role, choice, outcome.problem);
        return outcome.answer as Answer;
      });
  }
}
