// Data that lies on a node, and would be lost with it.
import type { DriverConfig, TaskGroup } from '../api/jobs.js';
import { hostVolumesOf, type KnownNode } from '../api/nodes.js';
import { asLine } from './text.js';

/** Any other path lies in the allocation's own directory. */
const HOST_PATH = /^([/\\]|[a-z]:|\$\{(?!NOMAD_(ALLOC|TASK|SECRETS)_DIR))/i;
const HOLDS_NO_DATA = /^\/(dev|proc|sys|(var\/)?run)(\/|$)|\.sock$/;

/** The host paths and named volumes that a container may write to. */
function writableMounts({ volumes, volume_driver: driver, mount, mounts }: DriverConfig): string[] {
  const short = volumes.flatMap((text) => {
    const [source] = /^([a-z]:[/\\])?[^:]*/i.exec(text)!;
    const isReadOnly = /[:,](ro|readonly)(,|$)/.test(text);
    return !isReadOnly && (driver || HOST_PATH.test(source)) ? source : [];
  });
  const long = [...mount, ...mounts].flatMap(({ type, source, readonly, options }) => {
    if (!source || type === 'tmpfs' || [true, 'true'].includes(readonly as boolean)) return [];
    if (Array.isArray(options) && options.includes('ro')) return [];
    return type !== 'bind' || HOST_PATH.test(source) ? source : [];
  });
  return [...short, ...long].filter((source) => !HOLDS_NO_DATA.test(source));
}

function firstOf(names: readonly string[], disposable: readonly string[]): string | undefined {
  const name = names.filter((one) => !disposable.includes(one)).sort()[0];
  return name && `"${asLine(name)}" on the host, which disposableVolumes does not list`;
}

/** Nomad would start the group on another node's volume of the same name, without its data. */
export function dataOfGroup({ Volumes, Tasks }: TaskGroup, disposable: readonly string[]) {
  const declared = Object.values(Volumes).filter((one) => one.Type === 'host' && !one.ReadOnly);
  const mounted = Tasks.flatMap(({ Config, Driver }) => {
    if (Config === 'unknown') return `the mounts of the driver ${Driver}`;
    return Config ? writableMounts(Config) : [];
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
