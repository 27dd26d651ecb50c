// Long work on the event loop runs in short slices, one slice in each round of the loop. A request
// that comes meanwhile therefore waits for one slice at each of its steps, however much work is queued.

const SLICE_MS = { least: 2, most: 10 };
const MAX_REST_MS = 50;

/** By owner, in the order in which the owners are served. */
const waiting = new Map<string, (() => void)[]>();
let isServing = false;
let sliceMs = SLICE_MS.least;

function resumeNext(): void {
  const [owner, queue] = waiting.entries().next().value!;
  waiting.delete(owner);
  queue.shift()!();
  if (queue.length > 0) waiting.set(owner, queue);
}

function serve(): void {
  isServing = waiting.size > 0;
  if (!isServing) return;
  const askedAt = performance.now();
  let began: number;
  setImmediate(() => {
    began = performance.now();
    // On a busy server the slices grow, or long work would hardly get on while it holds its cluster's lock.
    sliceMs = Math.min(SLICE_MS.most, Math.max(SLICE_MS.least, (began - askedAt) / 2));
    resumeNext();
  });
  // Node runs the resumed work between the two callbacks.
  setImmediate(() => {
    const tookMs = performance.now() - began;
    // Some steps cannot be split. A rest after one lets the requests that it held up finish before the next.
    if (tookMs > 3 * sliceMs) setTimeout(serve, Math.min(tookMs, MAX_REST_MS));
    else serve();
  });
}

/** Resolves when it is the owner's turn to use the event loop. An owner is a token's key or a cluster's id. */
export function nextTurn(owner: string): Promise<void> {
  return new Promise((resume) => {
    (waiting.get(owner) ?? waiting.set(owner, []).get(owner)!).push(resume);
    if (!isServing) serve();
  });
}

/** Times the slices of one piece of work. */
export class Pace {
  #since = performance.now();

  constructor(private readonly owner: string) {}

  get isDue(): boolean {
    return performance.now() - this.#since > sliceMs;
  }

  /** Call it between steps. It waits for the next turn if the slice is used up. */
  async rest(): Promise<void> {
    if (!this.isDue) return;
    await nextTurn(this.owner);
    this.#since = performance.now();
  }
}
