// The two calls to Berth's API.
import { settings } from './settings.js';

const TIMEOUT_MS = 30_000;
const PAGE_SIZE = 1000;

async function send(query, variables) {
  const response = await fetch(settings.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${settings.token}` },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const { data, errors } = await response.json();
  if (!data) throw new Error(`Berth answered: ${errors?.[0].message ?? response.status}`);
  return data;
}

/** A message may be old: the action may have been cancelled since, or its node put back to work. */
export async function isAwaited({ id, clusterId }, after) {
  const { actions } = await send(
    `query ($clusterId: ID!, $after: ID) {
      actions(clusterId: $clusterId, status: AWAITING_CLIENT, first: ${PAGE_SIZE}, after: $after) { id }
    }`,
    { clusterId, after },
  );
  if (actions.some((action) => action.id === id)) return true;
  return actions.length === PAGE_SIZE && isAwaited({ id, clusterId }, actions.at(-1).id);
}

/** An order may have ended by itself, since Berth sees its nodes join. */
export async function report(action, outcome) {
  if (!(await isAwaited(action))) return;
  await send(
    `mutation ($id: ID!, $result: ActionResult!, $reason: String, $delivered: Int) {
      reportAction(id: $id, result: $result, reason: $reason, delivered: $delivered) { id }
    }`,
    { id: action.id, ...outcome },
  );
}
