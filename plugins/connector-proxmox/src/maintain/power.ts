// Shuts down and starts the guests that an operator has named.
import { hasStatus, UnsentError } from '@berth/connector-kit';
import { z, type PowerOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { text } from '../api/fields.js';
import { isRefusal } from '../migrate/start-task.js';
import { guestPath } from '../read/guest-config.js';

/** Proxmox's own default is a minute, which a database can exceed. Berth waits for five. */
const SHUTDOWN_SECONDS = 240;
/** The guest has reached the state by itself since it was read. */
const NO_NEED = /(already|not) running/;
const FIX = 'grant VM.PowerMgmt on the guests that may be shut down';

const currentStatus = z.object({ status: text });

export async function setPower(client: ApiClient, { workloadId, kind, nodeId, state }: PowerOrder) {
  const type = kind === 'vm' ? 'qemu' : 'lxc';
  const path = `${guestPath({ node: nodeId, type, vmid: workloadId })}/status`;
  // A row lags by seconds, and a guest with `onboot` starts by itself.
  if ((await client.get(`${path}/current`, currentStatus)).status === state) return undefined;

  try {
    await (state === 'running'
      ? client.connection.postOnce(`${path}/start`, {}, client.signal)
      : client.connection.postOnce(
          `${path}/shutdown`,
          { timeout: String(SHUTDOWN_SECONDS) },
          client.signal,
        ));
    return undefined;
  } catch (error) {
    if (error instanceof UnsentError || !isRefusal(error) || error.status === 595) throw error;
    if (NO_NEED.test(error.reason)) return undefined;
    const { message } = error;
    return { refused: hasStatus(error, 403) ? `${message}; ${FIX}` : message };
  }
}
