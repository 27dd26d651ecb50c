// Cost is an estimate, so a reply is also measured while it is built. A large one waits for its share
// of the memory, and is built in slices between other requests.
import { GraphQLError } from 'graphql';
import { Budget } from '../budget.js';
import { FairQueue } from '../fair-queue.js';
import { UnreadReplies } from '../unread-replies.js';
import { Pace } from '../pace.js';
import { LimitError } from './limit-error.js';
import { isSmall, serialize, type Serialized } from './serialize.js';

const [KIB, MIB] = [2 ** 10, 2 ** 20];
/** A reply's size is about the memory that it takes, in bytes. */
export const MAX_REPLY_SIZE = 200 * MIB;
/** A reply of up to this size is built and sent in one go. */
const SHORT_SIZE = 64 * KIB;
/** Stored JSON takes about twice its length once it is parsed. */
const PARSED_FACTOR = 2;

const AFTER_MUTATION =
  'The mutations that had begun have taken effect. Read their results with fewer fields.';

/** What the replies of one server share. */
export class ReplyBudgets {
  readonly unread = new UnreadReplies();
  readonly waiting = new Budget({
    what: 'large replies are already waiting',
    perOwner: 64,
    total: 128,
  });
  /** A reply needs a slot of each queue whose size it has passed. It takes them in this order, so none can deadlock. */
  readonly queues = [
    { size: MIB, slots: new FairQueue({ total: 4, perOwner: 2 }) },
    { size: 24 * MIB, slots: new FairQueue({ total: 1, perOwner: 1 }) },
  ];
}

interface Deferred {
  resume(): void;
  reject(refusal: unknown): void;
}

/** Follows one query or mutation. */
export class ReplyMeter {
  /** Once it is set, the rest of the operation is skipped, and the reply is this error alone. */
  refusal: Error | undefined;

  #size = 0;
  #operations = 0;
  #isMutation = false;
  #isClosed = false;
  readonly #pace: Pace;
  /** Each gives back a slot. */
  readonly #slots: (() => void)[] = [];
  #entering: Promise<void> | undefined;
  /** The lists that were interrupted, innermost last, each with its next item last. */
  readonly #deferred: Deferred[][] = [];
  #isResuming = false;
  #serialized: Map<unknown, Promise<Serialized>> | undefined;

  constructor(
    private readonly budgets: ReplyBudgets,
    private readonly owner: string,
  ) {
    this.#pace = new Pace(owner);
  }

  get isShort(): boolean {
    return this.#size <= SHORT_SIZE;
  }

  /** A short reply to one operation never waits, so that placements pass all queued work. */
  get mustWait(): boolean {
    if (this.isShort && this.#operations <= 1) return false;
    return this.#needsSlot || this.#pace.isDue;
  }

  /** Call it for each field at the root. */
  begin(isMutation: boolean): void {
    if (this.refusal) throw this.refusal;
    this.#operations++;
    this.#isMutation = isMutation;
  }

  add(size: number): void {
    this.#size += size;
    if (this.#size <= MAX_REPLY_SIZE) return;
    const advice = this.#isMutation ? AFTER_MUTATION : undefined;
    this.refusal ??= new LimitError('replySize', MAX_REPLY_SIZE, this.#size, advice);
  }

  /** Call it before reading stored JSON of this length. It waits until there is memory for that, or throws. */
  reserveStored(length: number): Promise<void> {
    return this.#reserve(PARSED_FACTOR * length);
  }

  /** Counts the value of a `JSON` field. A large one is serialised once, however many aliases ask for it. */
  addJson(value: unknown): unknown {
    if (isSmall(value)) {
      this.add(JSON.stringify(value).length);
      return value;
    }
    const known = (this.#serialized ??= new Map()).get(value) as Promise<Serialized> | undefined;
    if (known) return known.then((json) => (this.add(json.bytes), json));
    const json = serialize(value, (bytes) => this.#reserve(bytes));
    this.#serialized.set(value, json);
    return json;
  }

  /** Gives a promise for each step, and runs the steps in order as the reply gets its turns. */
  defer<Result>(steps: readonly (() => Result)[]): Promise<Awaited<Result>>[] {
    const list: Deferred[] = [];
    const promises = steps.map(
      (step) =>
        new Promise<void>((resume, reject) => list.push({ resume, reject })).then(step) as Promise<
          Awaited<Result>
        >,
    );
    this.#deferred.push(list.reverse());
    if (!this.#isResuming) void this.#resume();
    return promises;
  }

  /** Serialises the finished reply. It counts as unread until `release` is called. */
  async finish(message: object, cutOff: () => void) {
    const { chunks, bytes } = await serialize(message, () => this.#pace.rest());
    return { chunks, bytes, release: this.budgets.unread.hold(this.owner, { bytes, cutOff }) };
  }

  close(): void {
    this.#isClosed = true;
    this.#serialized = undefined;
    for (const leave of this.#slots.splice(0)) leave();
  }

  get #needsSlot(): boolean {
    return this.#size > (this.budgets.queues[this.#slots.length]?.size ?? Infinity);
  }

  async #reserve(size: number): Promise<void> {
    this.add(size);
    if (this.mustWait) await this.#wait();
    if (this.refusal) throw this.refusal;
  }

  async #wait(): Promise<void> {
    while (this.#needsSlot && !this.refusal && !this.#isClosed)
      await (this.#entering ??= this.#enter().finally(() => (this.#entering = undefined)));
    // An error elsewhere in the operation can end it while other fields are still at work.
    if (this.#isClosed) this.refusal ??= new GraphQLError('The reply has already been sent.');
    if (!this.refusal) await this.#pace.rest();
  }

  /** A mutation has taken effect by now, so it is never told to try again. */
  async #enter(): Promise<void> {
    const { owner, budgets } = this;
    const mayRefuse = !this.#isMutation;
    try {
      if (mayRefuse) budgets.unread.requireRoom(owner);
      const ticket = { owner, budget: mayRefuse ? budgets.waiting : undefined };
      this.#slots.push(await budgets.queues[this.#slots.length]!.slots.enter(ticket));
      if (this.#isClosed) this.close();
      else if (mayRefuse) budgets.unread.requireRoom(owner);
    } catch (error) {
      this.refusal ??= error as Error;
    }
  }

  async #resume(): Promise<void> {
    this.#isResuming = true;
    while (this.#deferred.length > 0) {
      if (this.mustWait) await this.#wait();
      // One rejection fails a whole list, and its other items are left to the garbage collector.
      if (this.refusal) for (const list of this.#deferred.splice(0)) list[0]!.reject(this.refusal);
      const list = this.#deferred.at(-1);
      if (list?.length === 1) this.#deferred.pop();
      list?.pop()!.resume();
      // The step runs during the first wait, and GraphQL completes its value during the second.
      await Promise.resolve();
      await Promise.resolve();
    }
    this.#isResuming = false;
  }
}
