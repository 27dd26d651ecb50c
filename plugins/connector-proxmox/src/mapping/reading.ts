import { groupBy } from '@berth/connector-kit';
import { compareIds, excerpt, type Reading } from '@berth/sdk';
import type { Resources } from '../api/resources.js';
import type { HaReading } from '../ha/config.js';
import { haEffects } from '../ha/effects.js';
import { refillWarningOf } from '../ha/refill.js';
import { whyMustStayUp } from '../redundancy/downtime.js';
import { withAllocation } from './allocation.js';
import { architectureObjection } from './arrival.js';
import type { Survey } from './exclusions.js';
import { toWorkload } from './guests.js';
import type { Hardware } from './hardware.js';
import { nodeUse } from './memory.js';
import { mobilityIn } from './mobility.js';
import {
  healthOf,
  isOffline,
  offlineNode,
  toNode,
  type KnownNode,
  type NodeHealth,
  type NodeObservation,
} from './nodes.js';
import { groupOf, type StorageGroups } from './storage-groups.js';
import type { StorageSettings } from './storage-types.js';
import { nodesWithZfs, toStorages } from './storages.js';
import { toTemplate } from './templates.js';
import type { Volume } from './volumes.js';
import { guestName } from '../api/guest-name.js';

const MAX_GUEST_WARNINGS = 10;
const MAX_REASON_LENGTH = 400;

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
  readonly storageGroups?: StorageGroups;
  readonly survey?: Survey;
  readonly ha?: HaReading;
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

function figureWarning({ row, health }: KnownNode): string | [] {
  const lacking = (['cpu', 'maxcpu', 'mem', 'maxmem'] as const).filter((key) => row[key] === null);
  if (health.state !== 'up' || lacking.length === 0) return [];
  return `node ${row.node} has no figure for ${lacking.join(', ')}, so its load is unknown`;
}

function cacheWarnings(hosts: ReadonlyMap<string, KnownNode>): string[] {
  const unknown = [...hosts].flatMap(([name, { arcBytes }]) =>
    arcBytes === undefined ? name : [],
  );
  if (unknown.length === 0) return [];
  return [
    `ZFS's cache is estimated on ${excerpt(unknown.join(', '), [])}, since only the API of Proxmox VE 9 gives its size`,
  ];
}

function toNodes(known: readonly KnownNode[], resources: Resources, observed: Observations) {
  const guests = resources.guests
    .filter(({ status }) => status !== 'stopped')
    .map((row) => ({ row, hardware: observed.hardware(row.vmid) }));
  const running = groupBy(guests, ({ row }) => row.node);
  const refillWarningOn = refillWarningOf(resources, observed.ha);
  const redundancy = observed.survey?.isRecent ? observed.survey.redundancy : undefined;
  return known.map((node) => {
    const use = nodeUse(node.row, node.arcBytes, running.get(node.row.node) ?? []);
    const refillWarning = refillWarningOn(node.row);
    const mustStayUp =
      !isOffline(node.health) && whyMustStayUp(node.row.node, resources.nodes, redundancy);
    // Until a survey, only some nodes have been asked.
    const version = observed.survey && node.status?.version;
    return {
      ...toNode(node, use),
      ...(refillWarning && { refillWarning }),
      ...(mustStayUp && { mustStayUp: excerpt(mustStayUp, [], MAX_REASON_LENGTH) }),
      ...(version && { version }),
    };
  });
}

export function toReading(resources: Resources, observed = NO_OBSERVATIONS): Required<Reading> {
  const withZfs = nodesWithZfs(resources.storages);
  const known = resources.nodes.map((row): KnownNode => {
    const seen = observed.node(row.node);
    const arcBytes = withZfs.has(row.node) ? seen.arcBytes : 0;
    return { ...seen, row, health: healthOf(row, seen), arcBytes };
  });
  const health = new Map(known.map((node) => [node.row.node, node.health]));
  const healthOn = (node: string) => health.get(node) ?? REMOVED;
  const nodes = toNodes(known, resources, observed);
  for (const { node } of [...resources.guests, ...resources.storages]) {
    if (health.has(node)) continue;
    health.set(node, REMOVED);
    nodes.push(offlineNode(node, REMOVED.reason));
  }
  const online = known
    .filter((node) => !isOffline(node.health))
    .sort((a, b) => compareIds(a.row.node, b.row.node));
  const hosts = new Map(online.map((node) => [node.row.node, node]));

  const storages = toStorages(resources.storages, healthOn, (id) => observed.storageSettings(id));
  const templates = resources.guests
    .filter((row) => row.template)
    .map((row) => {
      const source = hosts.get(row.node);
      const alike = online.filter((target) => source && !architectureObjection(source, target));
      const nodeIds = alike.map((target) => target.row.node);
      return toTemplate(row, observed.templateVolumes(row.vmid), nodeIds, storages);
    });

  const ha = haEffects(resources, observed.ha);
  const mobilityOf = mobilityIn(resources, hosts, observed.survey);
  const problems: string[] = [];
  const workloads = resources.guests
    .filter((row) => !row.template)
    .map((row) => {
      const hardware = observed.hardware(row.vmid);
      const { problem, ...mobility } = mobilityOf(row, hardware, ha.byVmid.get(row.vmid));
      if (problem) problems.push(`guest ${guestName(row)} is pinned: ${problem}`);
      return { ...toWorkload(row, healthOn(row.node), hosts.get(row.node), hardware), ...mobility };
    });

  const nodeWarnings = [...health]
    .filter(([, { state }]) => state !== 'up')
    .map(([node, { reason }]) => `node ${node} takes no workloads: ${reason}`);
  const warnings = [
    ...typeWarnings(resources),
    ...nodeWarnings.sort(),
    ...known.flatMap(figureWarning).sort(),
    ...cacheWarnings(hosts),
    ...ha.warnings,
    ...abridged(problems.sort()),
  ];
  const allocated = withAllocation(storages, resources.guests, observed).map((storage) => {
    const group = groupOf(storage.id, observed.storageGroups);
    return group === undefined ? storage : { ...storage, group };
  });
  return { inventory: { nodes, storages: allocated, templates, workloads }, warnings };
}
