import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { optionalText, text } from '../api/fields.js';
import type { GuestRow } from '../api/resources.js';
import { hardwareOf, type Hardware } from '../mapping/hardware.js';
import { hasVncClipboard } from '../mapping/ties.js';
import type { GuestConfig } from '../mapping/volumes.js';
import { nodePath } from './host.js';

const guestConfig = z.record(z.string(), z.unknown());
const currentStatus = z.object({
  status: text,
  qmpstatus: optionalText,
  'running-machine': optionalText,
});

type GuestAddress = Pick<GuestRow, 'node' | 'type' | 'vmid'>;

export function guestPath({ node, type, vmid }: GuestAddress): string {
  return `${nodePath(node)}/${type}/${encodeURIComponent(vmid)}`;
}

/** As the guest runs now or, with `next start`, with the changes that wait for that. */
export function readConfig(
  client: ApiClient,
  guest: GuestAddress,
  moment: 'now' | 'next start' = 'now',
): Promise<GuestConfig> {
  const current = moment === 'now' ? '1' : '0';
  return client.get(`${guestPath(guest)}/config`, guestConfig, { current });
}

function readStatus(client: ApiClient, guest: GuestAddress) {
  return client.get(`${guestPath(guest)}/status/current`, currentStatus);
}

/** A move restarts a running container, which then takes on the changes that have waited for that. */
export async function readHardware(
  client: ApiClient,
  guest: GuestAddress,
  isRunning: boolean,
): Promise<Hardware> {
  const config = await readConfig(client, guest);
  if (isRunning && guest.type === 'lxc') {
    return hardwareOf(guest.type, config, await readConfig(client, guest, 'next start'));
  }
  if (!isRunning || !hasVncClipboard(config)) return hardwareOf(guest.type, config);
  // A configuration seldom names the machine's version, which is fixed when the VM starts.
  const { 'running-machine': machine } = await readStatus(client, guest);
  return hardwareOf(guest.type, { ...config, machine });
}

/** Such as `running`, `stopped` or `paused`. A row lags, and after a move shows the source's last sample. */
export async function readRunState(client: ApiClient, guest: GuestAddress): Promise<string> {
  const { status, qmpstatus } = await readStatus(client, guest);
  return client.quote(status === 'running' ? (qmpstatus ?? status) : status);
}
