import { plural } from '@berth/engine';
import { messageOf } from '@berth/sdk';
import { isTransient, type Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import type { ServerFlags } from '../client/target.js';
import { followMaintenance } from './follow-maintenance.js';
import { EXIT_INTERRUPTED } from '../exit-codes.js';
import { print, printNote } from '../output.js';
import { nounOf } from '../plan/kinds.js';
import { changesAnything, isUnderWay, needsAllowPartial, type StoredPlan } from '../plan/plan.js';
import { evacuationLines, withEvacuation } from './evacuation.js';
import { follow } from './follow.js';
import { clientsTurn, waysOn } from './next-steps.js';
import { changePlan } from './operations.js';
import { changesSince, formatTally } from './progress.js';

export interface ExecuteFlags extends ServerFlags {
  readonly allowPartial?: boolean;
  /** The operator's command for each node of a maintenance. */
  readonly run?: string;
  /** False with --no-wait. */
  readonly wait?: boolean;
}

/** Short, so that a plan does not start long after it was asked for. */
const START_PATIENCE_SECONDS = 30;

async function startAndFollow(
  client: Client,
  plan: StoredPlan,
  flags: ExecuteFlags,
): Promise<StoredPlan> {
  const say = flags.json ? printNote : print;
  let latest = await withRetries(START_PATIENCE_SECONDS, () =>
    changePlan(client, 'execute', plan.id),
  );
  for (const line of changesSince(undefined, latest)) say(line);

  const waits = flags.wait !== false;
  if (waits) {
    const following =
      latest.kind === 'MAINTAIN'
        ? followMaintenance(client, latest, say, flags)
        : follow(client, latest, say);
    latest = await following.catch((error: unknown) => {
      throw new Error(`${messageOf(error)}\nThe plan was not cancelled.\n${waysOn(plan)}`);
    });
  }
  say(formatTally(latest));
  latest = await withRetries(START_PATIENCE_SECONDS, () => withEvacuation(client, latest));
  for (const line of evacuationLines(latest)) say(line);
  if (isUnderWay(latest)) say(waits ? clientsTurn(latest) : waysOn(plan));
  return latest;
}

/** Executes a plan and reports its progress. Returns the plan as it was last seen. */
export async function executePlan(
  client: Client,
  plan: StoredPlan,
  flags: ExecuteFlags,
): Promise<StoredPlan> {
  if (flags.run !== undefined && plan.kind !== 'MAINTAIN')
    throw new Error('--run is only for a maintenance.');
  if (needsAllowPartial(plan) && !flags.allowPartial) {
    const effect =
      'stranded' in plan
        ? `leave ${plural(plan.stranded.length, 'workload')} behind`
        : 'skip the blocked nodes';
    printNote(`Not executed: it would ${effect}. To execute it all the same:`);
    printNote(`  berth execute ${plan.id} --allow-partial${flags.run ? ' --run COMMAND' : ''}`);
    return plan;
  }
  if (!changesAnything(plan)) {
    printNote('There is nothing to execute.');
    return plan;
  }

  const stopWatching = () => {
    printNote(`\nStopped watching; the ${nounOf(plan)}s go on.\n${waysOn(plan)}`);
    process.exit(EXIT_INTERRUPTED);
  };
  process.on('SIGINT', stopWatching);
  try {
    return await startAndFollow(client, plan, flags);
  } catch (error) {
    if (!isTransient(error)) throw error;
    // A request that got no answer may still have arrived.
    throw new Error(`${messageOf(error)}\nberth execute ${plan.id} is safe to repeat.`);
  } finally {
    process.off('SIGINT', stopWatching);
  }
}
