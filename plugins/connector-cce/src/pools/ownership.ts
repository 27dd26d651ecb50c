import type { CloudClient } from '../api/client.js';
import { CloudError } from '../api/errors.js';
import type { CceOptions } from '../api/options.js';
import type { NodePool } from './pool.js';

const ADDON = 'autoscaler';
const RECHECK_MS = 60_000;

/** Keeps Berth off the pools that another scaler works on, and those that would buy a subscription. */
export class Ownership {
  #addon: { readonly reason: string | undefined; readonly at: number } | undefined;

  constructor(
    private readonly client: CloudClient,
    private readonly options: Pick<CceOptions, 'autoscalerAddon' | 'subscriptionPools'>,
  ) {}

  /** Why Berth must leave this pool alone. Throws when that cannot be told for the moment. */
  async objection(pool: NodePool, signal: AbortSignal): Promise<string | undefined> {
    if (pool.subscribes && !this.maySubscribe(pool)) {
      return 'its new nodes would be monthly or yearly subscriptions; make the pool pay-per-use, or name it in the option subscriptionPools';
    }
    return this.otherScaler(pool, signal);
  }

  /** The same for a pool that is to shrink, whose billing does not matter. */
  async otherScaler(pool: NodePool, signal: AbortSignal): Promise<string | undefined> {
    if (!pool.autoscaled || this.options.autoscalerAddon === 'absent') return undefined;
    if (!this.#addon || Date.now() - this.#addon.at >= RECHECK_MS) {
      this.#addon = { reason: await this.#findAddon(signal), at: Date.now() };
    }
    return this.#addon.reason;
  }

  maySubscribe({ name }: NodePool): boolean {
    return this.options.subscriptionPools.includes(name);
  }

  async #findAddon(signal: AbortSignal): Promise<string | undefined> {
    try {
      if (!(await this.client.addons(signal)).includes(ADDON)) return undefined;
      return "CCE's autoscaler add-on scales this pool; turn the pool's auto scaling off, or uninstall the add-on";
    } catch (error) {
      if (!(error instanceof CloudError && error.isFinal)) throw error;
      const { status, code } = error;
      const answer = `${status} ${code}`.trim();
      return `CCE's autoscaler add-on may scale this pool, and listing the add-ons gave ${answer}; grant cce:addonInstance:list, or set autoscalerAddon: absent`;
    }
  }
}
