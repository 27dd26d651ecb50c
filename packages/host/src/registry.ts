import {
  InlineRunner,
  type Choice,
  type Filtering,
  type Plugins,
  type Policy,
  type Runner,
  type Selection,
} from '@berth/engine';
import {
  badInput,
  type Connector,
  type Filter,
  type Plugin,
  type Question,
  type Strategy,
} from '@berth/sdk';
import { Catalog } from './catalog.js';
import type { Containment } from './config.js';
import { ContainedRunner, type FailedFilters } from './containment/contained-runner.js';
import type { PluginPool } from './containment/plugin-pool.js';
import { DEFAULT_STRATEGIES } from './defaults.js';

/** Per question: its section of the policy, and what a strategy has to be able to do. */
export const SECTIONS = {
  place: { section: 'place', task: 'place workloads' },
  migrate: { section: 'rebalance', task: 'plan migrations' },
  scaleIn: { section: 'scaleIn', task: 'choose nodes to remove' },
  scaleOut: { section: 'scaleOut', task: 'grow pools' },
} as const;

/** Everything that the loaded plugins offer. */
export class Registry {
  readonly strategies = new Catalog<Strategy>('strategy');
  readonly filters = new Catalog<Filter>('filter');
  readonly connectors = new Catalog<Connector>('connector');

  readonly #pools = {
    strategy: new Map<string, PluginPool>(),
    filter: new Map<string, PluginPool>(),
  };
  readonly #inline = new InlineRunner({
    strategies: this.strategies.byName,
    filters: this.filters.byName,
  });

  /** A plugin with a pool runs its strategies and filters there. */
  constructor(
    plugins: readonly { plugin: Plugin; pool?: PluginPool }[],
    private readonly containment: Containment,
  ) {
    for (const { plugin, pool } of plugins) {
      this.strategies.add(plugin, plugin.strategies);
      this.filters.add(plugin, plugin.filters);
      this.connectors.add(plugin, plugin.connectors);
      if (!pool) continue;
      for (const { name } of plugin.strategies ?? []) this.#pools.strategy.set(name, pool);
      for (const { name } of plugin.filters ?? []) this.#pools.filter.set(name, pool);
    }
  }

  /** For one use: its plugins share an allowance of time. */
  filteringFor(
    policy: Policy,
    policyField = 'policy',
    seconds = this.containment.planSeconds,
    failedFilters: FailedFilters = new Map(),
  ): Filtering {
    const filters = policy.filters.map((filter, position) => {
      const field = `${policyField}.filters[${position}]`;
      return this.filters.choose(filter, `${field}.name`, `${field}.options`);
    });
    return { runner: this.#runnerFor(seconds, failedFilters), filters };
  }

  /** The plugins for one decision: the policy's, with the request's strategy if it names one. */
  pluginsFor(
    question: Question | Choice,
    policy: Policy,
    requested?: Selection,
    policyField = 'policy',
  ): Plugins {
    if (typeof question !== 'string') {
      if (requested && requested.name !== question.name)
        throw badInput(
          'strategy.name',
          `no plugin answers this question, only Berth's own "${question.name}"; leave it out`,
        );
      return { strategy: question, ...this.filteringFor(policy, policyField) };
    }
    const { section, task } = SECTIONS[question];
    const {
      strategy: usual = DEFAULT_STRATEGIES[section],
      options: usualOptions,
      fallback,
    } = policy[section];
    const seconds = this.containment[question === 'place' ? 'placeSeconds' : 'planSeconds'];
    const failedFilters: FailedFilters = new Map();
    const choose = (selection: Selection, nameField: string, optionsField: string): Plugins => {
      const strategy = this.strategies.choose(selection, nameField, optionsField);
      if (!this.strategies.byName.get(strategy.name)![question]) {
        throw badInput(
          nameField,
          `the strategy "${strategy.name}" does not ${task}; choose another`,
        );
      }
      return { strategy, ...this.filteringFor(policy, policyField, seconds, failedFilters) };
    };

    const name = requested?.name ?? usual;
    const options = requested?.options ?? (name === usual ? usualOptions : undefined);
    const field = `${policyField}.${section}`;
    return {
      fallback:
        fallback && (() => choose(fallback, `${field}.fallback`, `${field}.fallback.options`)),
      ...(requested
        ? choose({ name, options }, 'strategy.name', 'strategy.options')
        : choose({ name, options }, `${field}.strategy`, `${field}.options`)),
    };
  }

  /** Ends the plugins' idle processes. */
  close(): void {
    for (const pools of Object.values(this.#pools)) for (const pool of pools.values()) pool.close();
  }

  #runnerFor(seconds: number, failedFilters: FailedFilters): Runner {
    if (this.#pools.strategy.size + this.#pools.filter.size === 0) return this.#inline;
    return new ContainedRunner(
      this.#inline,
      (role, name) => this.#pools[role].get(name),
      (name, method) => this.strategies.byName.get(name)?.[method] !== undefined,
      seconds,
      failedFilters,
    );
  }
}
