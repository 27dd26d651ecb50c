import { orOnStatus } from '@berth/connector-kit';
import type { MigrationOrder, MigrationRequest } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import {
  compareStarts,
  endedWell,
  isRunning,
  listTasks,
  parseUpid,
  readTask,
  type Task,
} from './tasks.js';

/** Start times are whole seconds, and the node that gave the time may not be the task's. */
const CLOCK_SLACK_MS = 2000;
const MIGRATION_TYPES = ['qmigrate', 'vzmigrate', 'hamigrate'];

/** True of a `hamigrate` task that has handed its request to HA, which is all that it does. */
export function isQueuedWithHa(task: Task): boolean {
  return task.type === 'hamigrate' && endedWell(task);
}

/** The task that says most about a request: the one that moves the guest, once there is one. */
export async function findTask(
  client: ApiClient,
  { fromNodeId, workloadId }: Pick<MigrationOrder, 'fromNodeId' | 'workloadId'>,
  { handle = '', requestedAt }: MigrationRequest,
  types: readonly string[] = MIGRATION_TYPES,
): Promise<Task | undefined> {
  const id = parseUpid(handle);
  const known = id && (await readTask(client, id));
  if (known && isRunning(known)) return known;

  const listing = listTasks(client, known?.node ?? fromNodeId, workloadId, types);
  if (known && !isQueuedWithHa(known)) {
    // The task's result is already known, and the list adds only the time at which it ended.
    const finished = await listing.catch(() => []);
    return { ...known, endedAt: finished.find(({ upid }) => upid === known.upid)?.endedAt };
  }
  const listed = await (known ? listing.catch(orOnStatus(501, [])) : listing);
  // This comes after the listing, whose reply has updated the cluster's clock.
  const earliest = client.clusterTime(requestedAt) - CLOCK_SLACK_MS;
  const since = listed.filter((task) =>
    known ? compareStarts(task, known) > 0 : task.startedAt >= earliest,
  );
  return listed.findLast(isRunning) ?? since.at(-1) ?? known;
}
