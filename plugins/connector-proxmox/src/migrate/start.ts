import { ConnectorError, messageOf, type MigrationOrder, type Migrator } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { Failover } from '../api/failover.js';
import { StatusError, UnsentError } from '../errors.js';
import type { ProxmoxOptions } from '../options.js';
import { guestPath } from '../read/guest-config.js';
import { guestTypeOf } from './guest.js';
import { parseUpid } from './tasks.js';

type Started = Awaited<ReturnType<Migrator['start']>>;

/** `online` and `restart` apply only if the guest runs, so there is no state to read and outdate. */
function parametersOf(order: MigrationOrder, { bandwidthLimitMiBps }: ProxmoxOptions) {
  const isVm = order.kind === 'vm';
  return {
    target: order.toNodeId,
    ...(isVm && { online: '1' }),
    ...(isVm && order.copyLocalDisks && { 'with-local-disks': '1' }),
    ...(!isVm && order.restartContainers && { restart: '1' }),
    ...(bandwidthLimitMiBps && { bwlimit: String(Math.round(bandwidthLimitMiBps * 1024)) }),
  };
}

/** 595 is a failure to connect. After 596 to 599, or a proxy's own error, the request may have run. */
function isRefusal(error: unknown): error is StatusError {
  if (!(error instanceof StatusError)) return false;
  if (error.status === 500) return !/^(internal server error)?$/i.test(error.reason);
  return (error.status >= 300 && error.status < 500) || [501, 506, 595].includes(error.status);
}

async function post(
  client: ApiClient,
  order: MigrationOrder,
  options: ProxmoxOptions,
  signal: AbortSignal,
): Promise<Started | { unknown: unknown }> {
  const guest = { node: order.fromNodeId, type: guestTypeOf(order), vmid: order.workloadId };
  const path = `${guestPath(guest)}/migrate`;
  try {
    const upid = await client.postOnce(path, parametersOf(order, options), signal);
    if (typeof upid === 'string' && parseUpid(upid)) return { handle: upid };
    return { unknown: new ConnectorError(`POST ${path} answered without a task's id`) };
  } catch (error) {
    // Only a throw reaches the next URL.
    if (error instanceof UnsentError) throw error;
    return isRefusal(error) ? { refused: error.message } : { unknown: error };
  }
}

export async function startMigration(
  failover: Failover,
  order: MigrationOrder,
  options: ProxmoxOptions,
  signal: AbortSignal,
): Promise<Started> {
  const outcome = await failover
    .run((client) => post(client, order, options, signal), signal)
    .catch((error: unknown) => ({ refused: `nothing was sent: ${messageOf(error)}` }));
  if ('unknown' in outcome) throw outcome.unknown;
  return outcome;
}
