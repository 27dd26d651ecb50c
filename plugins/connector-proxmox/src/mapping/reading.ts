import { groupBy } from '@berth/connector-kit';
import { compareIds, excerpt, type NodeInput, type Reading } from '@berth/sdk';
import type { Resources } from '../api/resources.js';
import type { HaConfig } from '../ha/config.js';
import { haEffects } from '../ha/effects.js';
import { refillWarningOf } from '../ha/refill.js';
import { withAllocation } from './allocation.js';
import { architectureObjection } from './arrival.js';
import { storagesById } from './departure.js';
import { Exclusions, type Survey } from './exclusions.js';
import { toWorkload } from './guests.js';
import type { Hardware } from './hardware.js';
import type { Host } from './hosts.js';
import { nodeUse } from './memory.js';
import { mobilityOf } from './mobility.js';
import {
  healthOf,
  isOffline,
  offlineNode,
  toNode,
  type NodeHealth,
  type NodeObservation,
} from './nodes.js';
import type { StorageSettings } from './storage-types.js';
import { nodesWithZfs, toStorages } from './storages.js';
import { tagRuleReader } from './tag-rules.js';
import { toTemplate } from './templates.js';
import type { Volume } from './volumes.js';

const MAX_GUEST_WARNINGS = 10;

/** A removed node has no row, but guests that were left on it still name it. */
const REMOVED: NodeHealth = { state: 'down', reason: 'not a member of the cluster' };

/** What further calls and earlier polls add to the rows. A saved file has none of it. */
export interface Observations {
  node(name: string): NodeObservation;
  templateVolumes(vmid: string): readonly Volume[] | undefined;
  storageSettings(id: string): StorageSettings | undefined;
  hardware(vmid: string): Hardware | undefined;
  /** `hardware` is kept up to date for every guest. */
  readonly tracksDisks?: boolean;
  readonly survey?: Survey;
  readonly ha?: HaConfig | { readonly unreadable: string };
}

const NO_OBSERVATIONS: Observations = {
  node: () => ({}),
  templateVolumes: () => undefined,
  storageSettings: () => undefined,
  hardware: () => undefined,
};

function abridged(guestWarnings: readonly string[]): readonly string[] {
  const rest = guestWarnings.length - MAX_GUEST_WARNINGS;
  if (rest <= 1) return guestWarnings;
  return [...guestWarnings.slice(0, MAX_GUEST_WARNINGS), `${rest} more guests are pinned likewise`];
}

function typeWarnings({ unknownTypes }: Resources): string[] {
  if (unknownTypes.length === 0) return [];
  const types = [...new Set(unknownTypes)].sort().map((type) => `"${type}"`);
  return [
    `rows of an unknown type are left out (${unknownTypes.length} of type ${excerpt(types.join(', '), [])}); if one is a node, a guest or a storage, its type must be node, qemu, lxc or storage`,
  ];
}

function figureWarnings({ nodes }: Resources, healthOn: (node: string) => NodeHealth): string[] {
  return nodes
    .filter(({ node }) => healthOn(node).state === 'up')
    .flatMap((row) => {
      const lacking = (['cpu', 'maxcpu', 'mem', 'maxmem'] as const).filter(
        (key) => row[key] === null,
      );
      const warning = `node ${row.node} has no figure for ${lacking.join(', ')}, so its load is unknown`;
      return lacking.length > 0 ? warning : [];
    })
    .sort();
}

function cacheWarnings(resources: Resources, observed: Observations, online: readonly string[]) {
  const withZfs = nodesWithZfs(resources.storages);
  const unknown = online.filter(
    (node) => withZfs.has(node) && observed.node(node).arcBytes === undefined,
  );
  if (unknown.length === 0) return [];
  return [
    `ZFS's cache is estimated on ${excerpt(unknown.join(', '), [])}, since only the API of Proxmox VE 9 gives its size`,
  ];
}

function toNodes(
  resources: Resources,
  observed: Observations,
  healthOn: (node: string) => NodeHealth,
): NodeInput[] {
  const guests = resources.guests
    .filter(({ status }) => status !== 'stopped')
    .map((row) => ({ row, hardware: observed.hardware(row.vmid) }));
  const running = groupBy(guests, ({ row }) => row.node);
  const refillWarningOn = refillWarningOf(resources, observed.ha);
  const withZfs = nodesWithZfs(resources.storages);
  return resources.nodes.map((row) => {
    const { status, arcBytes } = observed.node(row.node);
    const use = nodeUse(row, withZfs.has(row.node) ? arcBytes : 0, running.get(row.node) ?? []);
    const refillWarning = refillWarningOn(row);
    return {
      ...toNode(row, healthOn(row.node), use, status?.cpuModel),
      ...(refillWarning && { refillWarning }),
    };
  });
}

function toWorkloads(
  resources: Resources,
  observed: Observations,
  healthOn: (node: string) => NodeHealth,
  hosts: ReadonlyMap<string, Host>,
) {
  const { survey } = observed;
  const ha = haEffects(resources, observed.ha);
  const tagRulesOf = tagRuleReader(resources);
  const shared = {
    survey,
    storages: storagesById(resources.storages),
    exclusions: new Exclusions(hosts, survey),
  };
  const problems: string[] = [];
  const workloads = resources.guests
    .filter((row) => !row.template)
    .map((row) => {
      const hardware = observed.hardware(row.vmid);
      const own = { hardware, ha: ha.byVmid.get(row.vmid), tagRules: tagRulesOf(row) };
      const { problem, ...mobility } = mobilityOf(row, { ...shared, ...own });
      if (problem) problems.push(`guest ${row.vmid} is pinned: ${problem}`);
      return { ...toWorkload(row, healthOn(row.node), hosts.get(row.node), hardware), ...mobility };
    });
  return { workloads, warnings: [...ha.warnings, ...abridged(problems.sort())] };
}

export function toReading(resources: Resources, observed = NO_OBSERVATIONS): Required<Reading> {
  const health = new Map(
    resources.nodes.map((row) => [row.node, healthOf(row, observed.node(row.node))]),
  );
  const healthOn = (node: string) => health.get(node) ?? REMOVED;
  const nodes = toNodes(resources, observed, healthOn);
  for (const { node } of [...resources.guests, ...resources.storages]) {
    if (health.has(node)) continue;
    health.set(node, REMOVED);
    nodes.push(offlineNode(node, REMOVED.reason));
  }
  const hosts = new Map<string, Host>(
    resources.nodes
      .filter(({ node }) => !isOffline(healthOn(node)))
      .sort((a, b) => compareIds(a.node, b.node))
      .map((row) => [row.node, { ...observed.node(row.node), row }]),
  );
  const online = [...hosts.keys()];

  const storages = toStorages(resources.storages, healthOn, (id) => observed.storageSettings(id));
  const templates = resources.guests
    .filter((row) => row.template)
    .map((row) => {
      const source = hosts.get(row.node);
      const alike = online.filter(
        (node) => source && !architectureObjection(source, hosts.get(node)!),
      );
      return toTemplate(row, observed.templateVolumes(row.vmid), alike, storages);
    });
  const guests = toWorkloads(resources, observed, healthOn, hosts);

  const nodeWarnings = [...health]
    .filter(([, { state }]) => state !== 'up')
    .map(([node, { reason }]) => `node ${node} takes no workloads: ${reason}`)
    .sort();
  const warnings = [
    ...typeWarnings(resources),
    ...nodeWarnings,
    ...figureWarnings(resources, healthOn),
    ...cacheWarnings(resources, observed, online),
    ...guests.warnings,
  ];
  const allocated = withAllocation(storages, resources.guests, observed);
  const inventory = { nodes, storages: allocated, templates, workloads: guests.workloads };
  return { inventory, warnings };
}
