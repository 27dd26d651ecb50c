import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@berth/sdk';
import { oneLine, printNote } from '../output.js';
import { isTransient } from './client.js';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/** Repeats `request` through a restart or a retryable error, so it must be safe to repeat. */
export async function withRetries<Result>(
  patienceSeconds: number,
  request: () => Promise<Result>,
): Promise<Result> {
  const deadline = performance.now() + patienceSeconds * 1000;
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!isTransient(error) || performance.now() >= deadline) throw error;
      if (failures === 0) {
        printNote(`warning: ${oneLine(messageOf(error))}`);
        printNote(`Trying again for up to ${patienceSeconds} s.`);
      }
      await sleep(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
    }
  }
}
