// No backend can refuse a request that was held up on its way, so a removal remembers those that
// got no answer, and undoes what they do once the node is to stay.
import type { DrainRequest } from '@berth/sdk';
import type { StoredRequests, ActionRow } from '../../store/entities/action.entity.js';
import type { ActionLease } from './action-lease.js';

/** Berth watches for such late requests for this long after a removal has ended. */
export const LATE_REQUEST_MS = 3_600_000;

export class RemovalRequests {
  remembered: StoredRequests;

  constructor(
    { requests }: ActionRow,
    private readonly lease: ActionLease,
  ) {
    this.remembered = requests ?? { unanswered: [], wasRestored: false };
  }

  async addUnanswered(request: DrainRequest): Promise<void> {
    const { unanswered } = this.remembered;
    if (!unanswered.includes(request)) await this.#store({ unanswered: [...unanswered, request] });
  }

  /** The backend does not say who cordoned a node, so only a cordon that appears after the restore is taken to be Berth's late request. */
  async noteRestore(undid: DrainRequest | undefined): Promise<void> {
    const { unanswered, wasRestored } = this.remembered;
    if (!wasRestored) await this.#store({ wasRestored: true });
    else if (undid === 'cordon')
      await this.#store({ unanswered: unanswered.filter((request) => request !== undid) });
  }

  async #store(change: Partial<StoredRequests>): Promise<void> {
    this.remembered = { ...this.remembered, ...change };
    await this.lease.store({ requests: this.remembered });
  }
}
