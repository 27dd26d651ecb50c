import { Counter, Registry } from 'prom-client';

/** Counts what has gone wrong on this replica since it started. */
export class Failures {
  readonly registry = new Registry();

  readonly actions = this.#counter('action_failures', 'The actions that have failed.', 'kind');
  readonly halts = this.#counter('plan_halts', 'The plans that have halted.');
  readonly reads = this.#counter(
    'backend_read_failures',
    'The reads of a backend that have failed.',
  );
  readonly rounds = this.#counter(
    'round_failures',
    'The scheduled rounds that have failed.',
    'schedule',
  );
  readonly deliveries = this.#counter(
    'webhook_failures',
    'The calls of a webhook that have failed.',
    'webhook',
  );
  readonly drops = this.#counter(
    'webhook_drops',
    'The messages that were dropped undelivered.',
    'webhook',
  );

  #counter<Label extends string = never>(name: string, help: string, ...labels: Label[]) {
    return new Counter<'cluster' | Label>({
      name: `berth_${name}_total`,
      help,
      labelNames: ['cluster', ...labels],
      registers: [this.registry],
    });
  }
}
