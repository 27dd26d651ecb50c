import pLimit from 'p-limit';

const PARALLEL_CALLS = 8;
/** A read waits for the survey, and the next survey goes on where this one stopped. */
const LIMIT_MS = 15_000;

/** Calls `read` for as many items as time allows. What fails, or is not reached, stays unknown. */
export async function readEach<Item>(
  items: readonly Item[],
  signal: AbortSignal,
  read: (item: Item) => Promise<void>,
): Promise<void> {
  const startedAt = Date.now();
  await pLimit(PARALLEL_CALLS).map(items, async (item) => {
    if (!signal.aborted && Date.now() - startedAt <= LIMIT_MS) await read(item).catch(() => {});
  });
}
