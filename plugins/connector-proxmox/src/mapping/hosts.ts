import type { NodeRow } from '../api/resources.js';

/** From a node's `status`. */
export interface HostStatus {
  readonly cpuModel: string;
  readonly cpuVendor: string;
  readonly cpuFlags: ReadonlySet<string>;
  readonly architecture?: string;
  /** Of pve-manager, such as `9.2.11`. */
  readonly version?: string;
  /** KSM has merged pages of its VMs. */
  readonly mergesPages: boolean;
}

/** What a node offers its guests. A part that could not be read is left out. */
export interface HostResources {
  /** The MTU of each bridge and VNet that is up. */
  readonly bridges?: ReadonlyMap<string, number>;
  readonly activeStorageIds?: ReadonlySet<string>;
}

export interface Host extends HostResources {
  readonly row: NodeRow;
  readonly status?: HostStatus;
}

/** A row names an architecture only in the versions that have more than one. */
export function architectureOf({ row, status }: Host): string {
  return status?.architecture ?? row['host-arch'] ?? 'x86_64';
}

/** Such as `9.2` of `9.2.11`. */
export const releaseOf = (version: string) => version.split('.', 2).join('.');

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}
