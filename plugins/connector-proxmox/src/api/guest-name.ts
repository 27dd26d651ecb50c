import type { MigrationOrder } from '@berth/sdk';

/** Such as "web (101)". The VMID stays, since the fix is made in Proxmox, whose commands take no name. */
export function guestName({ vmid, name }: { vmid: string; name?: string | undefined }): string {
  return name ? `${name} (${vmid})` : vmid;
}

export const guestNameIn = ({
  workloadId,
  workloadName,
}: Pick<MigrationOrder, 'workloadId' | 'workloadName'>) =>
  guestName({ vmid: workloadId, name: workloadName });
