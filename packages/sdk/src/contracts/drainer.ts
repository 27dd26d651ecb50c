/** The two calls by which Berth takes a node out of work. */
export type DrainRequest = 'cordon' | 'drain';

export interface DrainOrder {
  readonly nodeId: string;
  /** Tag the drain with it, to tell it from an operator's, also after a restart. */
  readonly decisionId: string;
  /** The node took no new work before Berth came to it, and is to be left that way. */
  readonly wasCordoned: boolean;
  /** The node is not empty while work that it lost waits for room elsewhere. */
  readonly requireFit: boolean;
  /** The calls that got no answer, and whose requests may still reach the backend. */
  readonly unanswered?: readonly DrainRequest[];
  /** The node has been put back once, so `restore` is to undo only what `unanswered` may have done. */
  readonly wasRestored?: boolean;
}

export type DrainProgress =
  /** `waitingFor` is for people, such as "2 batch allocations to end". */
  | { readonly state: 'draining'; readonly waitingFor?: string }
  /** Its tasks have really stopped, and it takes no new ones: it is safe to terminate. */
  | { readonly state: 'drained'; readonly note?: string }
  /** It will not become safe: someone cancelled or replaced the drain, say. Berth calls `restore`. */
  | { readonly state: 'failed'; readonly reason: string }
  /** The backend shows no trace of this drain. Berth calls `drain` again. */
  | { readonly state: 'absent' };

/**
 * Empties nodes that are to go. It keeps nothing between calls, and every method is safe to repeat:
 * it reads the node first. One that throws is called again later. `refused` ends the removal.
 */
export interface Drainer {
  /** Keeps new work off the node. Berth then reads the cluster again, before it drains. */
  cordon(order: DrainOrder, signal: AbortSignal): Promise<{ readonly refused: string } | undefined>;
  /**
   * Starts the drain, unless it has been started. It refuses when someone else is draining.
   * The drain must do no harm if Berth never comes back to it.
   */
  drain(order: DrainOrder, signal: AbortSignal): Promise<{ readonly refused: string } | undefined>;
  progress(order: DrainOrder, signal: AbortSignal): Promise<DrainProgress>;
  /**
   * Undoes `cordon` and `drain`. It leaves alone a node that is gone, or that someone else drained.
   * After an unanswered call it is repeated for an hour. Once it says that it `undid` a late cordon,
   * Berth takes any further one for an operator's.
   */
  restore(order: DrainOrder, signal: AbortSignal): Promise<{ readonly undid: DrainRequest } | void>;
  /**
   * Removes the backend's record of a node that the client has terminated. Answers false, and is
   * asked again, while the machine still seems alive. Leave it out to keep records.
   */
  purge?(order: DrainOrder, signal: AbortSignal): Promise<boolean>;
  /**
   * Takes the place of `purge` where the record is kept. It lifts Berth's cordon once the machine is
   * off, so that the node takes work if it is started again. Until then it answers false.
   */
  readmit?(order: DrainOrder, signal: AbortSignal): Promise<boolean>;
}

export interface TerminationOrder extends Pick<DrainOrder, 'nodeId' | 'decisionId'> {
  /** The nodes of its pool whose removals came first and are still under way. A minimum must hold without them. */
  readonly aheadIds: readonly string[];
  /**
   * Given to `send`, on the clock of `Date.now()`. A request must have no effect after this time,
   * because Berth may then put the node back to work. Make it expire, or give it a precondition.
   */
  readonly expiresAt?: number;
}

export type TerminationProgress =
  /** The backend shows no trace of the request. Berth looks at the drain, and calls `send` again. */
  | { readonly state: 'absent' }
  /** The backend has the request. The pool must not be resized yet. */
  | { readonly state: 'requested'; readonly waitingFor?: string }
  /** The machine is being deleted and the pool's size shows it, so the pool's next change may start. */
  | { readonly state: 'deleting'; readonly waitingFor?: string }
  | { readonly state: 'deleted'; readonly note?: string };

/**
 * Deletes the machine of a node that the drainer has emptied, and makes its pool smaller by one.
 * It keeps nothing between calls, and a method that throws is called again later. Berth sends no
 * order to the pool, and terminates no other node of it, from `send` until `progress` says `deleting`.
 */
export interface Terminator {
  /** Why exactly this machine could not be deleted. Berth asks before the cordon and before the drain. */
  obstacle(order: TerminationOrder, signal: AbortSignal): Promise<string | undefined>;
  /** Finds the machine and reads its pool, and changes nothing. The `ticket` is stored before `send`. */
  prepare(
    order: TerminationOrder,
    signal: AbortSignal,
  ): Promise<{ readonly ticket: string } | { readonly refused: string }>;
  /**
   * Reads the pool again and asks for the deletion. However often it is called, no other machine goes
   * and the pool shrinks once. After `refused`, the drainer's `restore` undoes any mark that it left.
   */
  send(
    order: TerminationOrder,
    ticket: string,
    signal: AbortSignal,
  ): Promise<{ readonly refused: string } | undefined>;
  progress(
    order: TerminationOrder,
    ticket: string,
    signal: AbortSignal,
  ): Promise<TerminationProgress>;
}
