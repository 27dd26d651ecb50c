import { excerpt, type Exclusion } from '@berth/sdk';
import type { GuestRow } from '../api/resources.js';
import { architectureObjection, objectionTo } from './arrival.js';
import type { Guest, ReplicationJob } from './departure.js';
import type { Host } from './hosts.js';
import { isVouchedFor } from './tags.js';

/** Berth's model takes 256 exclusions for a workload, and the guest's tags may add one. */
const MAX_REASONS = 200;
const MAX_REASON_LENGTH = 400;

/** What the last survey has learnt of the cluster as a whole. */
export interface Survey {
  /** The survey came just before this reading, so a guest that is still unknown could not be read. */
  readonly isRecent: boolean;
  readonly liveAcrossVendors: boolean;
  /** Undefined when they could not be read. */
  jobsOf(vmid: string): readonly ReplicationJob[] | undefined;
  /** Undefined when the mapping could not be read. */
  nodesWith(kind: string, id: string): ReadonlySet<string> | undefined;
  /** The type of a task that is under way on the guest. */
  taskOn(vmid: string): string | undefined;
}

/** Only a plan needs this check, since Proxmox's own preconditions make it just before a move. */
function mappingObjection({ hardware }: Guest, { row }: Host, survey: Survey) {
  for (const { kind, id } of hardware.needs.mappings) {
    const nodes = survey.nodesWith(kind, id);
    if (!nodes)
      return `may lack the mapping ${id}; Berth needs Mapping.Audit on /mapping to see it`;
    if (!nodes.has(row.node)) return `lacks the mapping ${id}`;
  }
  return undefined;
}

/** Finds the nodes on which each guest would not run. Most guests are alike, and share an answer. */
export class Exclusions {
  readonly #known = new Map<string, Exclusion[]>();

  /** `hosts` are the nodes that are online. */
  constructor(
    private readonly hosts: ReadonlyMap<string, Host>,
    private readonly survey: Survey | undefined,
  ) {}

  /** `guest` is left out when its configuration is not known. */
  of(row: GuestRow, guest: Guest | undefined): readonly Exclusion[] {
    const { hardware, isRunning, jobs } = guest ?? {};
    const key = JSON.stringify([row.node, hardware?.needs, isRunning, jobs, isVouchedFor(row)]);
    if (!this.#known.has(key)) this.#known.set(key, this.#find(row, guest));
    return this.#known.get(key)!;
  }

  #find(row: GuestRow, guest: Guest | undefined): Exclusion[] {
    const source = this.hosts.get(row.node);
    const byReason = new Map<string, string[]>();
    for (const [name, target] of this.hosts) {
      const objection = source && target !== source && this.#judge(guest, source, target);
      if (!objection) continue;
      const reason = byReason.size < MAX_REASONS ? objection : 'could not run the guest';
      if (!byReason.get(reason)?.push(name)) byReason.set(reason, [name]);
    }
    return [...byReason].map(([reason, nodeIds]) => ({
      nodeIds,
      reason: excerpt(reason, [], MAX_REASON_LENGTH),
    }));
  }

  #judge(guest: Guest | undefined, source: Host, target: Host): string | undefined {
    const { survey } = this;
    if (!guest || !survey) return architectureObjection(source, target);
    const { liveAcrossVendors } = survey;
    return (
      objectionTo({ guest, source, target, liveAcrossVendors }) ??
      mappingObjection(guest, target, survey)
    );
  }
}
