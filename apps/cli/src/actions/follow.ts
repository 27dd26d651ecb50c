import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import { actionsOf, hasStatus, isFollowingUp, type StoredPlan } from '../plan/plan.js';
import { isPushed, refreshPlan } from './operations.js';
import { changesSince } from './progress.js';

const POLL_MS = 500;
const PATIENCE_SECONDS = 600;

/** Reports each change of status, for as long as Berth has work of its own left on the plan. */
export async function follow(
  client: Client,
  executed: StoredPlan,
  say: (line: string) => void,
): Promise<StoredPlan> {
  let pushed: boolean | undefined;
  const berthIsAtWork = async (plan: StoredPlan) => {
    if (hasStatus(plan, 'RUNNING') || actionsOf(plan).some(isFollowingUp)) return true;
    if (hasStatus(plan, 'AWAITING_CLIENT') || !hasStatus(plan, 'QUEUED')) return false;
    // On a pushed cluster the queue moves only when the client does.
    pushed ??= await withRetries(PATIENCE_SECONDS, () => isPushed(client, plan.clusterId));
    return !pushed;
  };

  let plan = executed;
  while (await berthIsAtWork(plan)) {
    await sleep(POLL_MS);
    const earlier = plan;
    plan = await withRetries(PATIENCE_SECONDS, () => refreshPlan(client, earlier));
    for (const line of changesSince(earlier, plan)) say(line);
  }
  return plan;
}
