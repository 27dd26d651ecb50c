import {
  BerthError,
  messageOf,
  z,
  type FilterVerdict,
  type Measure,
  type Objective,
  type PeakMeasure,
  type Question,
  type Questions,
  type WorkloadSpec,
} from '@berth/sdk';
import { printable } from '../text/format.js';
import type { Context } from '../state/context.js';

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
  measure(strategy: Choice): Promise<Measure | PeakMeasure | undefined>;
  /** Undefined when the strategy has no such method. */
  objective(strategy: Choice, context: Context): Promise<{ returned: Objective } | undefined>;
}

/** The plugins that one decision uses. */
export interface Plugins {
  readonly runner: Runner;
  readonly strategy: Choice;
  readonly filters: readonly Choice[];
  /** The policy's strategy for when this one fails. */
  readonly fallback?: () => Plugins;
}

/** The plugins that a check needs, which asks no strategy. */
export type Filtering = Omit<Plugins, 'strategy'>;

export const measureSchema = z
  .discriminatedUnion('objective', [
    z
      .object({
        cpuWeight: z.number().min(0),
        memoryWeight: z.number().min(0),
        objective: z.enum(['blended', 'per-resource']),
      })
      .refine(({ cpuWeight, memoryWeight }) => cpuWeight + memoryWeight > 0, 'both weights are 0'),
    z.object({
      objective: z.literal('peak'),
      emptyCordoned: z.boolean().optional(),
      mendSoftRules: z.boolean().optional(),
    }),
  ])
  .optional();

export type Role = 'strategy' | 'filter';

/** A plugin threw or gave an answer that cannot be used. A decision stores it as its outcome. */
export class PluginFailure extends BerthError {
  constructor(role: Role, { name, version }: Choice, problem: string) {
    super('STRATEGY_FAILED', `The ${role} "${name}" ${version} ${printable(problem)}`);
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
