// Data that lies on a node, and would be lost with it.
import { posix } from 'node:path';
import type { DriverConfig, TaskGroup } from '../api/jobs.js';
import { hostVolumesOf, type KnownNode } from '../api/nodes.js';
import { asLine } from './text.js';

/** A relative path starts in the task's directory, which is one level below the allocation's. */
const HOST_PATH = /^([/\\]|[a-z]:|\$\{|\.\.\/\.\.(\/|$))/i;
const DIRECTORY_VARIABLE = /^\$\{NOMAD_(ALLOC|TASK|SECRETS)_DIR\}/;
const HOLDS_NO_DATA = [
  /^\/(proc|sys)(\/|$)|\.sock$/,
  // Disks are mounted under /run/media, and a block device is a disk itself.
  /^\/(var\/)?run(?!\/(media|mnt|mount)(\/|$))(\/|$)/,
  /^\/dev(\/(?!(sd|vd|xvd|hd)[a-z]|nvme|md|dm-|mmcblk|zd\d)[^/]+)?$/,
  /^\/dev\/(net|dri|snd|bus|input|serial|vfio|infiniband)\//,
  /^\/etc\/(localtime|timezone|hosts|hostname|resolv\.conf|machine-id|os-release|passwd|group)$/,
  /^\/(etc\/ssl\/certs|usr\/share\/zoneinfo|(usr\/)?lib\/modules)(\/|$)/,
];

/** Resolves `..`, and drops a final slash. */
const normalized = (path: string) =>
  posix.normalize(path.replace(DIRECTORY_VARIABLE, 'local')).replace(/(.)\/$/, '$1');

const isOnHost = (path: string) => HOST_PATH.test(normalized(path));

/** The host paths and named volumes that a task may write to. */
function writablePlaces(config: DriverConfig): string[] {
  const { volumes, volume_driver: driver, mount, mounts, unveil, image_path: image } = config;
  const short = volumes.flatMap((text) => {
    const [source] = /^([a-z]:[/\\])?[^:]*/i.exec(text)!;
    const isReadOnly = /[:,](ro|readonly)(,|$)/.test(text);
    return !isReadOnly && (driver || isOnHost(source)) ? source : [];
  });
  const long = [...mount, ...mounts].flatMap(({ type, source, readonly, options }) => {
    if (!source || type === 'tmpfs' || [true, 'true'].includes(readonly as boolean)) return [];
    if (Array.isArray(options) && options.includes('ro')) return [];
    return type !== 'bind' || isOnHost(source) ? source : [];
  });
  const unveiled = unveil.flatMap((text) => /^\w*[wc]\w*:(.*)/.exec(text)?.[1] ?? []);
  const paths = [...unveiled, ...(image ? [image] : [])].filter(isOnHost);
  return [...short, ...long, ...paths].filter(
    (place) => !HOLDS_NO_DATA.some((pattern) => pattern.test(normalized(place))),
  );
}

function firstOf(names: readonly string[], disposable: readonly string[]): string | undefined {
  const listed = disposable.map(normalized);
  const name = names.filter((one) => !listed.includes(normalized(one))).sort()[0];
  return name && `"${asLine(name)}" on the host, which disposableVolumes does not list`;
}

/** Nomad would start the group on another node's volume of the same name, without its data. */
export function dataOfGroup({ Volumes, Tasks }: TaskGroup, disposable: readonly string[]) {
  const declared = Object.values(Volumes).filter((one) => one.Type === 'host' && !one.ReadOnly);
  const mounted = Tasks.flatMap(({ Config, Driver }) => {
    if (Config === 'unknown') return `the mounts of the driver ${Driver}`;
    return Config ? writablePlaces(Config) : [];
  });
  const place = firstOf([...declared.map(({ Source }) => Source), ...mounted], disposable);
  return place && `writes to ${place}`;
}

/** A volume keeps its data while no allocation uses it, so having one is enough. */
export function dataOnNode(node: KnownNode, disposable: readonly string[]): string | undefined {
  if (node.HostVolumes === undefined && !node.detail) return 'its host volumes have not been read';
  const writable = hostVolumesOf(node).flatMap(([name, { ReadOnly }]) => (ReadOnly ? [] : name));
  const place = firstOf(writable, disposable);
  return place && `may have data in ${place}`;
}
