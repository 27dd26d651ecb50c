import {
  messageOf,
  type ClusterView,
  type Filter,
  type FilterVerdict,
  type Question,
  type Questions,
  type Strategy,
  type WorkloadSpec,
} from '@berth/sdk';
import type { Scene } from './scene.js';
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
    scene: Scene,
    request: Questions[Asked]['request'],
  ): Promise<Questions[Asked]['answer']>;
  filter(filter: Choice, scene: Scene, workload: WorkloadSpec): Promise<FilterVerdict>;
}

const MAX_FAILURE_LENGTH = 500;

/** A plugin threw or gave an answer that cannot be used. It becomes a stored outcome. */
export class PluginFailure extends Error {
  constructor(role: 'strategy' | 'filter', { name, version }: Choice, problem: string) {
    const printable = problem.slice(0, MAX_FAILURE_LENGTH).replace(/[\p{Cc}\p{Cs}]+/gu, ' ');
    super(`The ${role} "${name}" ${version} ${printable}`);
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

function withView<Result>(scene: Scene, use: (view: ClusterView) => Result): Result {
  const { index, load, ready, snapshot } = scene.state;
  const whatIf = new Trial(scene);
  const nodes = {
    ready,
    cpuCores: index.cpuCores,
    memoryMiB: index.memoryMiB,
    usedCpuCores: load.usedCpuCores.values,
    usedMemoryMiB: load.usedMemoryMiB.values,
    allocatedCpuCores: load.allocatedCpuCores.values,
    allocatedMemoryMiB: load.allocatedMemoryMiB.values,
  };
  try {
    return use({ now: scene.now, snapshot, nodes, whatIf });
  } finally {
    whatIf.undoAll();
  }
}

/** Runs plugins on the caller's thread, on the engine's own columns. */
export class InlineRunner implements Runner {
  constructor(private readonly extensions: Extensions) {}

  ask<Asked extends Question>(
    question: Asked,
    choice: Choice,
    scene: Scene,
    request: Questions[Asked]['request'],
  ): Promise<Questions[Asked]['answer']> {
    const strategy: Answering = this.extensions.strategies.get(choice.name)!;
    return this.#call('strategy', choice, scene, (view) =>
      strategy[question]!(view, request, choice.options),
    );
  }

  filter(choice: Choice, scene: Scene, workload: WorkloadSpec): Promise<FilterVerdict> {
    const filter = this.extensions.filters.get(choice.name)!;
    return this.#call('filter', choice, scene, (view) =>
      filter.filter(view, workload, choice.options),
    );
  }

  async #call<Answer>(
    role: 'strategy' | 'filter',
    choice: Choice,
    scene: Scene,
    call: (view: ClusterView) => Answer,
  ): Promise<Answer> {
    try {
      return await withView(scene, call);
    } catch (error) {
      throw new PluginFailure(role, choice, `threw: ${messageOf(error)}`);
    }
  }
}
