import type { Disk } from '@berth/sdk';
import type { GuestRow } from './resources.js';
import { propertiesOf, volumesOf, type GuestConfig, type Volume } from './volumes.js';

export const MAX_DISKS = 64;
const HOST_CPU_TYPES = ['host', 'max'];

const DEVICES = [
  { key: /^hostpci\d+$/, name: 'PCI passthrough' },
  { key: /^usb\d+$/, name: 'USB passthrough' },
  { key: /^(serial|parallel)\d+$/, name: 'port passthrough' },
  { key: /^dev\d+$/, name: 'device passthrough' },
  { key: /^ivshmem$/, name: 'shared memory' },
  { key: /^virtiofs\d+$/, name: 'a virtiofs share', movesStopped: true },
  { key: /^(amd-sev|intel-tdx)$/, name: 'memory encryption', movesStopped: true },
];

/** Something of the host's that keeps a guest there. */
export interface Tie {
  readonly reason: string;
  readonly movesStopped: boolean;
}

/** What a guest's configuration says about moving it. */
export interface Hardware {
  readonly disks: readonly Disk[];
  readonly portableCpu: boolean;
  readonly ties: readonly Tie[];
  /** Inserted images. One on local storage keeps the guest there. */
  readonly images: readonly Volume[];
  /** Disks that name a template's as their base. The same goes for them. */
  readonly overlays: readonly Volume[];
  /** By storage, the GiB that its disks may grow to. NaN where one of them gives no size. */
  readonly promisedGiB: ReadonlyMap<string, number>;
}

function deviceTies(config: GuestConfig): Tie[] {
  return Object.keys(config)
    .sort()
    .flatMap((key) => {
      const device = DEVICES.find((each) => each.key.test(key));
      if (!device) return [];
      const properties = propertiesOf(config[key]);
      const isVirtual = /^(socket|spice)$/i.test(
        properties.get('') ?? properties.get('host') ?? '',
      );
      const movesStopped = device.movesStopped ?? properties.has('mapping');
      return isVirtual ? [] : { reason: `${device.name} (${key})`, movesStopped };
    });
}

/** Too many disks are summed by storage, which keeps what a move must reach and copy. */
function withinLimit(disks: readonly Disk[]): readonly Disk[] {
  if (disks.length <= MAX_DISKS) return disks;
  const sums = new Map<string | undefined, number>();
  for (const { storage, sizeGiB } of disks) sums.set(storage, (sums.get(storage) ?? 0) + sizeGiB);
  return [...sums].map(([storage, sizeGiB]) => ({ storage, sizeGiB })).slice(0, MAX_DISKS);
}

export function promisedBy(volumes: readonly Volume[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { storage, sizeGiB, isImage, isCloudInit, isUnused, isFirmware } of volumes) {
    if (storage === undefined || isImage || isCloudInit || isUnused) continue;
    sums.set(storage, (sums.get(storage) ?? 0) + (sizeGiB || (isFirmware ? 0 : NaN)));
  }
  return sums;
}

function cpuTypeOf({ cpu = '' }: GuestConfig): string {
  const properties = propertiesOf(cpu);
  return properties.get('') ?? properties.get('cputype') ?? '';
}

export function hardwareOf(type: GuestRow['type'], config: GuestConfig): Hardware {
  // A cloud-init drive is made anew on the target.
  const volumes = volumesOf(config).filter((each) => !each.isCloudInit && !each.isMarkedShared);
  const stored = volumes.filter((volume) => volume.storage !== undefined);
  const hostPaths = volumes
    .filter((volume) => volume.storage === undefined)
    .map(({ key }) => ({ reason: `a path or drive of the host (${key})`, movesStopped: false }));
  return {
    disks: withinLimit(
      stored.filter((each) => !each.isImage).map(({ storage, sizeGiB }) => ({ storage, sizeGiB })),
    ),
    portableCpu: type === 'lxc' || !HOST_CPU_TYPES.includes(cpuTypeOf(config)),
    ties: [...deviceTies(config), ...hostPaths],
    images: stored.filter((volume) => volume.isImage),
    overlays: stored.filter(({ volid }) => /[:/]base(vol)?-\d+-[^/]+\//.test(volid)),
    promisedGiB: promisedBy(volumesOf(config)),
  };
}

/** What keeps the guest on its node, in its present state. */
export function tieOf(
  row: GuestRow,
  { ties, images, overlays }: Hardware,
  sharedStorageIds: ReadonlySet<string>,
): string | undefined {
  const tie = ties.find(({ movesStopped }) => !movesStopped || row.status !== 'stopped');
  const isLocal = ({ storage }: Volume) => !sharedStorageIds.has(storage!);
  const [image, overlay] = [images.find(isLocal), overlays.find(isLocal)];
  return (
    tie?.reason ??
    (image && `a local image in its drive (${image.key})`) ??
    (overlay && `a linked clone on local storage (${overlay.key})`)
  );
}
