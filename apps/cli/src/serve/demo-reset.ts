// The simulated backends are new at each start, while the database remembers the last ones.
import type { Server } from '@berth/api';
import type { Action, ActionStatus } from '@berth/client';
import { messageOf } from '@berth/sdk';
import { changePlan } from '../actions/operations.js';
import { Client } from '../client/client.js';
import { clearCooldowns } from '../cooldowns/cooldowns.js';
import { printNote } from '../output.js';
import { DEMO_IDS } from './demo.js';

const UNDER_WAY: readonly ActionStatus[] = ['QUEUED', 'RUNNING', 'AWAITING_CLIENT'];

const ACTIONS = `query ($clusterId: ID!) {
  actions(clusterId: $clusterId, first: 1000) { decisionId status ... on NodeOrder { followingUp } }
}`;

async function reset(client: Client, clusterId: string): Promise<void> {
  const actions = await client.request<Action[]>(ACTIONS, { clusterId });
  if (actions.length === 0) return;
  const open = actions.filter(
    (action) =>
      ('followingUp' in action && action.followingUp) || UNDER_WAY.includes(action.status),
  );
  for (const id of new Set(open.map(({ decisionId }) => decisionId)))
    await changePlan(client, 'cancel', id);
  await clearCooldowns(client, clusterId);
}

/** Cancels the plans that an earlier start left under way, and ends their cooldowns. The history stays. */
export async function resetDemos({ url, fetch }: Server, token: string): Promise<void> {
  try {
    const client = new Client({ endpoint: new URL(url), token, tokenSource: 'the server' }, fetch);
    await Promise.all(Object.values(DEMO_IDS).map((id) => reset(client, id)));
  } catch (error) {
    // The server may have real clusters too, so trouble with a demo does not stop it.
    printNote(`warning: The demos may still show their last run: ${messageOf(error)}`);
  }
}
