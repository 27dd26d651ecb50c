import {
  messageOf,
  parseInput,
  z,
  type ClusterView,
  type Filter,
  type FilterVerdict,
  type Measure,
  type Question,
  type Questions,
  type Strategy,
  type WorkloadSpec,
} from '@berth/sdk';
import { printable } from './format.js';
import type { Context } from './context.js';
import { Trial } from './what-if.js';

/** A strategy or a filter as one decision uses it, with its options checked and completed. */
export interface Choice {
  readonly name: string;
  readonly version: string;
  readonly options: unknown;
}

/** Calls plugins for the engine. It is asynchronous so that the call can leave the thread. */
export interface Runner {
  ask<Asked extends Question>(
    question: Asked,
    strategy: Choice,
    context: Context,
    request: Questions[Asked]['request'],
  ): Promise<Questions[Asked]['answer']>;
  filter(filter: Choice, context: Context, workload: WorkloadSpec): Promise<FilterVerdict>;
  /** Undefined when the strategy does not say. */
  measure(strategy: Choice): Promise<Measure | undefined>;
}

/** The plugins that one decision uses. */
export interface Plugins {
  readonly runner: Runner;
  readonly strategy: Choice;
  readonly filters: readonly Choice[];
  /** The policy's strategy for when this one fails. */
  readonly fallback?: () => Plugins;
}

export const measureSchema = z
  .object({
    cpuWeight: z.number().min(0),
    memoryWeight: z.number().min(0),
    objective: z.enum(['blended', 'per-resource']),
  })
  .refine(({ cpuWeight, memoryWeight }) => cpuWeight + memoryWeight > 0, 'both weights are 0')
  .optional();

export type Role = 'strategy' | 'filter';

/** A plugin threw or gave an answer that cannot be used. It becomes a stored outcome. */
export class PluginFailure extends Error {
  constructor(role: Role, { name, version }: Choice, problem: string) {
    super(`The ${role} "${name}" ${version} ${printable(problem)}`);
  }
}

/** Runs code that calls a plugin or reads its answer, and blames the plugin for what is thrown. */
export function readAnswer<Result>(role: Role, choice: Choice, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof PluginFailure) throw error;
    throw new PluginFailure(role, choice, `threw: ${messageOf(error)}`);
  }
}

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

/** What a plugin sees of a context. Close it, which undoes whatever the plugin has left applied. */
export function openView(context: Context): { view: ClusterView; close(): void } {
  const { index, load, ready, snapshot } = context.state;
  const whatIf = new Trial(context);
  const nodes = {
    ready,
    cpuCores: index.cpuCores,
    memoryMiB: index.memoryMiB,
    usedCpuCores: load.usedCpuCores.values,
    usedMemoryMiB: load.usedMemoryMiB.values,
    allocatedCpuCores: load.allocatedCpuCores.values,
    allocatedMemoryMiB: load.allocatedMemoryMiB.values,
  };
  return { view: { now: context.now, snapshot, nodes, whatIf }, close: () => whatIf.close() };
}

function withView<Result>(context: Context, use: (view: ClusterView) => Result): Result {
  const opened = openView(context);
  try {
    return use(opened.view);
  } finally {
    opened.close();
  }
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

  async #call<Answer>(
    role: Role,
    choice: Choice,
    context: Context,
    call: (view: ClusterView) => Answer,
  ): Promise<Answer> {
    return readAnswer(role, choice, () => {
      const answer = withView(context, call);
      if (!isThenable(answer)) return answer;
      // Waiting could hang the cluster, and an unhandled rejection would end the process.
      Promise.resolve(answer).catch(() => {});
      throw new PluginFailure(role, choice, 'returned a promise; it must be synchronous');
    });
  }
}
