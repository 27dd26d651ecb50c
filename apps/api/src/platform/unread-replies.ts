import { overloaded } from './errors.js';

const MIB = 2 ** 20;
const PER_OWNER_BYTES = 64 * MIB;
const TOTAL_BYTES = 256 * MIB;
const RETRY_AFTER_SECONDS = 2;

interface Unread {
  readonly bytes: number;
  readonly cutOff: () => void;
}

interface Account {
  bytes: number;
  /** Oldest first. */
  readonly replies: Set<Unread>;
}

/** Bounds the memory of the replies that are ready and that their clients have not yet taken. */
export class UnreadReplies {
  readonly #accounts = new Map<string, Account>();
  #total = 0;

  /** A client that has read all its replies is never refused on account of others. */
  requireRoom(owner: string): void {
    const own = this.#accounts.get(owner)?.bytes ?? 0;
    if (own < PER_OWNER_BYTES && (own === 0 || this.#total < TOTAL_BYTES)) return;
    throw overloaded(
      `This client has ${Math.ceil(own / MIB)} MiB of replies that it has not read. Read them or close their connections, and try again.`,
      RETRY_AFTER_SECONDS,
    );
  }

  /**
   * Counts a reply until the result is called. Some replies cannot be refused, such as a mutation's,
   * so at twice a budget the oldest ones are cut off.
   */
  hold(owner: string, reply: Unread): () => void {
    const account = this.#accounts.get(owner) ?? { bytes: 0, replies: new Set() };
    this.#accounts.set(owner, account);
    account.replies.add(reply);
    account.bytes += reply.bytes;
    this.#total += reply.bytes;
    while (account.bytes > 2 * PER_OWNER_BYTES && account.replies.size > 1) this.#cutOff(owner);
    while (this.#total > 2 * TOTAL_BYTES) {
      const [largest] = [...this.#accounts].reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a));
      this.#cutOff(largest);
    }
    return () => this.#release(owner, reply);
  }

  #cutOff(owner: string): void {
    const [oldest] = this.#accounts.get(owner)!.replies;
    this.#release(owner, oldest!);
    oldest!.cutOff();
  }

  #release(owner: string, reply: Unread): void {
    const account = this.#accounts.get(owner);
    if (!account?.replies.delete(reply)) return;
    account.bytes -= reply.bytes;
    this.#total -= reply.bytes;
    if (account.replies.size === 0) this.#accounts.delete(owner);
  }
}
