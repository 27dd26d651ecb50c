import { orOnStatus } from '@berth/connector-kit';
import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { optionalText } from '../api/fields.js';
import type { GuestRow } from '../api/resources.js';
import { sidOf } from '../ha/states.js';
import type { ClusterReader } from '../read/reader.js';
import { guestObstacle, type MoveCheck } from './guest-obstacles.js';
import { readPreconditions } from './preconditions.js';
import { guestName } from '../api/guest-name.js';

const haStatus = z.array(z.object({ 'armed-state': optionalText, resource_mode: optionalText }));

async function isFrozen(client: ApiClient): Promise<boolean> {
  const rows = await client.get('/cluster/ha/status/current', haStatus).catch(orOnStatus(501, []));
  return rows.some((row) => row.resource_mode === 'freeze' && row['armed-state'] !== 'armed');
}

/** HA moves a partner unasked, so it must be able to go there as well. */
async function partnerObstacle(check: MoveCheck, partners: readonly GuestRow[]) {
  const { client, order } = check;
  for (const guest of partners.filter(({ lock }) => lock !== 'migrate')) {
    const preconditions = await readPreconditions(client, guest, order.toNodeId);
    const obstacle = await guestObstacle({ ...check, guest }, preconditions);
    if (obstacle) return `HA would take ${guestName(guest)} along, which cannot move: ${obstacle}`;
  }
  return undefined;
}

/** `dependents` are the sids that HA would move along. */
export async function haObstacle(
  check: MoveCheck,
  reader: ClusterReader,
  dependents: readonly string[],
): Promise<string | undefined> {
  const { client, order, resources } = check;
  if (await isFrozen(client)) return 'HA is disarmed and frozen, so it acts on no request';
  const dragged = resources.guests.filter(
    (row) => dependents.includes(sidOf(row)) && row.node !== order.toNodeId,
  );
  if (dragged.length === 0) return undefined;

  const rules = await reader.listedRules(client, resources);
  const groupsOf = (vmid: string) =>
    (rules.get(vmid)?.affinity ?? [])
      .filter(({ mode }) => mode === 'together')
      .map(({ group }) => group);
  const own = groupsOf(order.workloadId);
  const unlisted = dragged.filter(
    ({ vmid }) => !groupsOf(vmid).some((group) => own.includes(group)),
  );
  if (unlisted.length === 0) return partnerObstacle(check, dragged);
  const sids = client.quote(unlisted.map(sidOf).sort().join(', '));
  return `HA would move ${sids} along with it, which the plan did not count on`;
}
