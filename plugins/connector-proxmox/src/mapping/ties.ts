// What keeps a guest on its node, whatever the target.
import { isOlder } from './hosts.js';
import { propertiesOf, type GuestConfig, type Volume } from './volumes.js';

/** Something of the host's that keeps a guest there. */
export interface Tie {
  readonly reason: string;
  readonly movesStopped?: boolean;
  /** Proxmox would move the guest, and only its owner can tell whether it would start. */
  readonly isUnchecked?: boolean;
  /** Where it is kept. On a shared storage it ties nothing. */
  readonly storage?: string;
}

/** Every node has these. */
const COMMON_DEVICE = /^\/dev\/(net(\/tun)?|fuse)(\s|$)/;
/** These name nothing on the host that could be missing. */
const PLAIN_LXC_KEY =
  /^lxc\.(cgroup2?\.devices\.|cap\.|prlimit\.|sysctl\.|signal\.|init\.|environment|mount\.auto$)/;

const UNCHECKED_SETTINGS = [
  { key: /^dev\d+$/, reason: 'device passthrough' },
  { key: /^args$/, reason: 'QEMU arguments of its own' },
  { key: /^affinity$/, reason: "a binding to its host's cores" },
  { key: /^numa\d+$/, value: /\bhostnodes=/, reason: "a binding to its host's NUMA nodes" },
  { key: /^hugepages$/, value: /^1024$/, reason: 'huge pages of 1 GiB' },
  { key: /^vga$/, value: /\bvirtio-gl\b/, reason: "a display on its host's GPU" },
  { key: /^rng\d+$/, value: /\/dev\/hwrng/, reason: "its host's hardware random generator" },
];

/** A setting with a `value` ties the guest only if its line matches that. */
const SETTINGS: readonly (Tie & { readonly key: RegExp; readonly value?: RegExp })[] = [
  { key: /^hostpci\d+$/, reason: 'PCI passthrough' },
  { key: /^usb\d+$/, reason: 'USB passthrough' },
  { key: /^(serial|parallel)\d+$/, reason: 'port passthrough' },
  { key: /^ivshmem$/, reason: 'shared memory' },
  { key: /^virtiofs\d+$/, reason: 'a virtiofs share', movesStopped: true },
  { key: /^(amd-sev|intel-tdx)$/, reason: 'memory encryption', movesStopped: true },
  ...UNCHECKED_SETTINGS.map((setting) => ({ ...setting, isUnchecked: true })),
];

function settingTie(key: string, line: unknown): Tie | undefined {
  const properties = propertiesOf(line);
  const setting = SETTINGS.find(
    (each) => each.key.test(key) && (each.value?.test(String(line)) ?? true),
  );
  const device = properties.get('') ?? properties.get('host') ?? properties.get('path') ?? '';
  if (!setting || /^(socket|spice)$/i.test(device) || COMMON_DEVICE.test(device)) return undefined;
  const { reason, isUnchecked, movesStopped = properties.has('mapping') } = setting;
  return { reason: `${reason} (${key})`, movesStopped, isUnchecked };
}

export const hasVncClipboard = ({ vga }: GuestConfig) =>
  propertiesOf(vga).get('clipboard') === 'vnc';

/** QEMU can move the clipboard's state from machine version 10.1 on. */
function clipboardTies(config: GuestConfig): Tie[] {
  const [version = '0'] = /\d+\.\d+/.exec(String(config.machine)) ?? [];
  const isTied = hasVncClipboard(config) && isOlder(version, '10.1');
  return isTied ? [{ reason: 'a VNC clipboard (vga)', movesStopped: true }] : [];
}

function isPlainLxcLine(key: string, value: string): boolean {
  if (key === 'lxc.mount.entry') return COMMON_DEVICE.test(value);
  if (key === 'lxc.apparmor.profile') return ['unconfined', 'generated'].includes(value);
  return PLAIN_LXC_KEY.test(key);
}

/** The API gives a container's raw `lxc.*` lines as a list of pairs. */
function rawLxcTies({ lxc }: GuestConfig): Tie[] {
  const lines: unknown[] = Array.isArray(lxc) ? lxc : [];
  return lines.flatMap((line) => {
    const [key = '', value = ''] = [line].flat().map(String);
    const reason = `a raw LXC setting (${/^[\w.]{0,64}/.exec(key)![0]})`;
    return isPlainLxcLine(key, value) ? [] : { reason, isUnchecked: true };
  });
}

/** A guest does not start without its hook script, or its cloud-init snippets. */
function snippetTies(config: GuestConfig): Tie[] {
  return ['hookscript', 'cicustom'].flatMap((key) =>
    [...propertiesOf(config[key]).values()].flatMap((volid) => {
      const storage = /^([\w.-]+):/.exec(volid)?.[1];
      return storage ? { reason: `a local snippet (${key})`, isUnchecked: true, storage } : [];
    }),
  );
}

function volumeTie(volume: Volume): Tie | undefined {
  const { key, volid, storage, isImage, isMarkedShared } = volume;
  if (storage === undefined) {
    return isMarkedShared ? undefined : { reason: `a path or drive of the host (${key})` };
  }
  if (isImage) return { reason: `a local image in its drive (${key})`, storage };
  const isOverlay = /[:/]base(vol)?-\d+-[^/]+\//.test(volid);
  return isOverlay ? { reason: `a linked clone on local storage (${key})`, storage } : undefined;
}

export function tiesOf(config: GuestConfig, volumes: readonly Volume[]): Tie[] {
  const settings = Object.keys(config).sort();
  return [
    ...settings.flatMap((key) => settingTie(key, config[key]) ?? []),
    ...volumes.flatMap((volume) => volumeTie(volume) ?? []),
    ...clipboardTies(config),
    ...rawLxcTies(config),
    ...snippetTies(config),
  ];
}
