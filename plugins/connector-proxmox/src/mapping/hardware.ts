import type { WorkloadDisk } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { virtualCpuOf } from './cpu.js';
import { tiesOf, type Tie } from './ties.js';
import { propertiesOf, volumesOf, type GuestConfig, type Volume } from './volumes.js';

export const MAX_DISKS = 64;

const MAPPING_KINDS = [
  { kind: 'pci', key: /^hostpci\d+$/, names: ['mapping'] },
  { kind: 'usb', key: /^usb\d+$/, names: ['mapping'] },
  { kind: 'dir', key: /^virtiofs\d+$/, names: ['', 'dirid'] },
];

export interface Nic {
  readonly bridge: string;
  /** 0 asks for none in particular. `default` is the bridge's since version 9. */
  readonly mtu: number | 'bridge' | 'default';
}

/** What a guest needs of any node that it is to start on. */
export type Needs = ReturnType<typeof needsOf>;

/** What a guest's configuration says about moving it. */
export type Hardware = Readonly<ReturnType<typeof hardwareOf>>;

/** Too many disks are summed by storage, which keeps what a move must reach and copy. */
function withinLimit(disks: readonly WorkloadDisk[]): readonly WorkloadDisk[] {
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

function linesAt(key: RegExp, config: GuestConfig): Map<string, string>[] {
  const keys = Object.keys(config).filter((each) => key.test(each));
  return keys.sort().map((each) => propertiesOf(config[each]));
}

/** Of a VM's network cards, only virtio has an MTU, and there 1 stands for the bridge's. */
function mtuOf(nic: Map<string, string>, isVm: boolean): Nic['mtu'] {
  const mtu = Number(nic.get('mtu')) || 0;
  if (!isVm) return mtu;
  if (!nic.has('virtio') && (nic.get('model') ?? nic.get('')) !== 'virtio') return 0;
  return mtu === 1 ? 'bridge' : mtu || 'default';
}

function needsOf(type: GuestRow['type'], config: GuestConfig, kept: readonly (Volume | Tie)[]) {
  const isVm = type === 'qemu';
  return {
    cpu: isVm ? virtualCpuOf(config) : undefined,
    /** A VM needs all that its sockets could hold, however many are plugged in. */
    threads: isVm ? (Number(config.sockets) || 1) * (Number(config.cores) || 1) : 0,
    nics: linesAt(/^net\d+$/, config).flatMap((nic) => {
      const bridge = nic.get('bridge');
      return bridge ? { bridge, mtu: mtuOf(nic, isVm) } : [];
    }),
    storageIds: [...new Set(kept.flatMap(({ storage }) => storage ?? []))],
    mappings: MAPPING_KINDS.flatMap(({ kind, key, names }) =>
      linesAt(key, config)
        .flatMap((device) => names.flatMap((name) => device.get(name) ?? []))
        .map((id) => ({ kind, id })),
    ),
  };
}

function balloons({ balloon, shares, memory = 512 }: GuestConfig): boolean {
  const properties = propertiesOf(memory);
  const sizeMiB = Number(properties.get('') ?? properties.get('current'));
  return Number(balloon) > 0 && Number(balloon) < sizeMiB && Number(shares) !== 0;
}

/** `onTarget` is the configuration that the guest runs with after a move. */
export function hardwareOf(type: GuestRow['type'], config: GuestConfig, onTarget = config) {
  const all = volumesOf(config);
  const later = volumesOf(onTarget);
  const ties = [...tiesOf(config, all), ...tiesOf(onTarget, later)];
  // A cloud-init drive is a few MiB, and can be made anew.
  const volumes = all.filter(
    ({ storage, isImage, isCloudInit }) => storage !== undefined && !isImage && !isCloudInit,
  );
  return {
    disks: withinLimit(volumes.map(({ key, storage, sizeGiB }) => ({ id: key, storage, sizeGiB }))),
    /** The same disks, in full and however many they are. */
    volumes,
    cloudInitDrives: all.filter(({ isCloudInit }) => isCloudInit),
    hasSnapshots: config.parent !== undefined,
    ties,
    needs: needsOf(type, onTarget, [...all, ...later, ...ties]),
    /** By storage, the GiB that its disks may grow to. NaN where one of them gives no size. */
    promisedGiB: promisedBy(all),
    limitsCpu: Number(config.cores) > 0 || Number(config.cpulimit) > 0,
    /** Huge pages and shared memory are not among what `memhost` counts. */
    hidesMemory: linesAt(/^(hugepages|virtiofs\d+)$/, config).length > 0,
    /** Proxmox hands it memory whenever its node has some to spare. */
    balloons: type === 'qemu' && balloons(config),
  };
}
