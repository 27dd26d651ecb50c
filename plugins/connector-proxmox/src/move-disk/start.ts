import { ConnectorError, type DiskMoveOrder } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { ProxmoxOptions } from '../api/options.js';
import { guestTypeOf } from '../migrate/guest.js';
import { bandwidthLimitOf, startTask, type Sent } from '../migrate/start-task.js';
import { guestPath, readConfig } from '../read/guest-config.js';
import { changeOf, findVolume } from './volume.js';

/** With `delete`, Proxmox frees the original only after the guest has switched to the copy. */
export async function startDiskMove(
  client: ApiClient,
  order: DiskMoveOrder,
  options: ProxmoxOptions,
): Promise<Sent> {
  const guest = { node: order.nodeId, type: guestTypeOf(order), vmid: order.workloadId };
  const config = await readConfig(client, guest);
  const volume = findVolume(config, order);
  // An earlier request, which seemed lost, has arrived after all. Its progress will say how it went.
  if (volume?.storage === order.toStorageId)
    return { unknown: new ConnectorError(`${order.diskId} is on ${order.toStorageId} already`) };
  const change = changeOf(volume, order);
  if (change) return { refused: client.quote(`nothing was sent: ${change}`) };

  const [call, key] = guest.type === 'qemu' ? ['move_disk', 'disk'] : ['move_volume', 'volume'];
  return startTask(client, `${guestPath(guest)}/${call}`, {
    [key]: order.diskId,
    storage: order.toStorageId,
    delete: '1',
    // Proxmox refuses a request that is held up until the configuration has changed, as another move changes it.
    ...(typeof config.digest === 'string' && { digest: config.digest }),
    ...bandwidthLimitOf(options),
  });
}
