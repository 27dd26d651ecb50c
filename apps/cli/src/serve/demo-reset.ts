// The simulated backends are new at each start, while the database remembers the last ones.
import type { Action, ActionStatus } from '@berth/client';
import { changePlan } from '../actions/operations.js';
import type { Client } from '../client/client.js';
import { clearCooldowns } from '../cooldowns/cooldowns.js';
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

/** Cancels the scaling that an earlier start left under way, and ends its cooldowns. The history stays. */
export async function resetScalingDemos(client: Client): Promise<void> {
  await Promise.all([DEMO_IDS.nomad, DEMO_IDS.cce].map((id) => reset(client, id)));
}
