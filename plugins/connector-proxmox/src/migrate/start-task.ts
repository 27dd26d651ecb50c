import { StatusError, UnsentError } from '@berth/connector-kit';
import { ConnectorError, type Migrator } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { ProxmoxOptions } from '../api/options.js';
import { parseUpid } from './tasks.js';

/** With `unknown`, the request may or may not have had its effect. */
export type Sent = Awaited<ReturnType<Migrator['start']>> | { unknown: unknown };

export function bandwidthLimitOf({ bandwidthLimitMiBps }: ProxmoxOptions): Record<string, string> {
  return bandwidthLimitMiBps ? { bwlimit: String(Math.round(bandwidthLimitMiBps * 1024)) } : {};
}

/** 595 is a failure to connect. After 596 to 599, or a proxy's own error, the request may have run. */
export function isRefusal(error: unknown): error is StatusError {
  if (!(error instanceof StatusError)) return false;
  if (error.status === 500) return !/^(internal server error)?$/i.test(error.reason);
  return (error.status >= 300 && error.status < 500) || [501, 506, 595].includes(error.status);
}

/** Sends the request once. */
export async function startTask(
  client: ApiClient,
  path: string,
  parameters: Record<string, string>,
): Promise<Sent> {
  try {
    const upid = await client.connection.postOnce(path, parameters, client.signal);
    if (typeof upid === 'string' && parseUpid(upid)) return { handle: upid };
    return { unknown: new ConnectorError(`POST ${path} answered without a task's id`) };
  } catch (error) {
    // Throwing makes the failover try the next URL, which is safe only if nothing was sent.
    if (error instanceof UnsentError) throw error;
    return isRefusal(error) ? { refused: error.message } : { unknown: error };
  }
}
