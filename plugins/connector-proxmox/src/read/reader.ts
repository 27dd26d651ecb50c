import type { Reading, WorkloadInput } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import type { ProxmoxOptions } from '../api/options.js';
import { liveResources, type Resources } from '../api/resources.js';
import { hasHaGuests, tryHaConfig } from '../ha/config.js';
import { haEffects } from '../ha/effects.js';
import { RedundancyCache } from '../redundancy/downtime.js';
import type { Survey } from '../mapping/exclusions.js';
import { toReading } from '../mapping/reading.js';
import { FullView } from './full-view.js';
import { withHaStates } from './ha-node-states.js';
import { HardwareCache } from './hardware-cache.js';
import { HostCache } from './host-cache.js';
import { tryMappings } from './mappings.js';
import { NodeProbes } from './node-probes.js';
import { tryReplicationJobs } from './replication.js';
import { StalledSamples } from './stalled-samples.js';
import { StorageSettingsCache } from './storage-settings.js';
import { TemplateCache } from './template-cache.js';
import { ZfsCaches } from './zfs-caches.js';

const RECENT_MS = 60_000;
const YOUNG_SECONDS = 120;
const GUESTS_PER_POLL = 8;
const GUEST_ROUND_MS = 3000;

type Learnt = Pick<Survey, 'jobsOf' | 'mappings' | 'redundancy'>;
type Rules = Pick<WorkloadInput, 'affinity'>;

/** Polls one cluster. What it remembers between polls holds for all of the cluster's URLs. */
export class ClusterReader {
  readonly #view = new FullView();
  readonly #samples = new StalledSamples();
  readonly #probes = new NodeProbes();
  readonly #templates = new TemplateCache();
  readonly #hardware = new HardwareCache();
  readonly #storages = new StorageSettingsCache();
  readonly #caches = new ZfsCaches();
  readonly #hosts = new HostCache();
  readonly #redundancy = new RedundancyCache();
  #last?: { readonly at: number; readonly workloads: readonly WorkloadInput[] };
  #survey?: Learnt & { readonly at: number };

  constructor(
    private readonly options: Pick<
      ProxmoxOptions,
      'trackDisks' | 'liveAcrossVendors' | 'storageGroups'
    >,
  ) {}

  async read(client: ApiClient): Promise<Required<Reading>> {
    const { resources, warnings } = await this.#view.read(client);
    const stalled = this.#samples.observe(resources.nodes, Date.now());
    const guests = this.#templates.track(resources.guests);
    this.#hardware.track(guests);
    const ha = hasHaGuests(resources) ? await tryHaConfig(client) : undefined;

    const online = resources.nodes.filter((row) => row.status === 'online').map((row) => row.node);
    await this.#probes.refresh(client, online);
    const callable = new Set(online.filter((node) => !this.#probes.of(node).unreachable));
    const versionOf = (node: string) => this.#probes.of(node).status?.version;
    const [nodes] = await Promise.all([
      withHaStates(client, resources.nodes, online.map(versionOf)),
      this.#templates.refresh(client, callable),
      this.#storages.refresh(client, resources.storages),
      this.#caches.refresh(client, resources.storages, callable, versionOf),
    ]);
    if (this.options.trackDisks) {
      // The first poll takes all that it has time for, so that a single read can know the sums.
      const maxCalls = this.#last ? GUESTS_PER_POLL : Infinity;
      await client.within(GUEST_ROUND_MS, (limited) =>
        this.#hardware.refresh(limited, callable, maxCalls),
      );
    }
    client.signal.throwIfAborted();

    const reading = toReading(
      { ...resources, nodes, guests },
      {
        node: (name) => ({
          ...this.#probes.of(name),
          ...this.#hosts.of(name),
          stalled: stalled.has(name),
          arcBytes: this.#caches.of(name),
        }),
        templateVolumes: (vmid) => this.#templates.volumesOf(vmid),
        storageSettings: (id) => this.#storages.of(id),
        tracksDisks: this.options.trackDisks,
        storageGroups: this.options.storageGroups,
        hardware: (vmid) => this.#hardware.of(vmid),
        survey: this.#survey && {
          ...this.#survey,
          isRecent: Date.now() - this.#survey.at < RECENT_MS,
          liveAcrossVendors: this.options.liveAcrossVendors,
          storageGroups: this.options.storageGroups,
          busy: this.#hardware.busy,
        },
        ha,
      },
    );
    this.#last = { at: Date.now(), workloads: reading.inventory.workloads ?? [] };
    return { inventory: reading.inventory, warnings: [...warnings, ...reading.warnings] };
  }

  /** Fetches what only a plan needs, for later reads. It may overlap with one. */
  async survey(client: ApiClient): Promise<void> {
    const learnt: Learnt = { jobsOf: () => undefined };
    try {
      const resources = await client.get('/cluster/resources', liveResources);
      const { nodes, guests, storages } = resources;
      const callable = nodes
        .filter(({ node, status }) => status === 'online' && !this.#probes.of(node).unreachable)
        .map((row) => row.node);
      this.#hardware.track(guests);
      // A node that has just started may have a new version, and its storages may still be coming up.
      const young = nodes
        .filter(({ uptime }) => uptime !== null && uptime < YOUNG_SECONDS)
        .map((row) => row.node);

      const aboutNodes = async () => {
        await this.#probes.complete(client, callable, young);
        // A node that does not answer is skipped, since each further call to it would time out too.
        const answering = callable.filter((node) => this.#probes.of(node).status);
        learnt.jobsOf = await tryReplicationJobs(client, guests, answering);
        await this.#hosts.refresh(client, answering, storages, young);
        learnt.redundancy = await this.#redundancy.read(client, resources);
      };
      await Promise.all([this.#hardware.refresh(client, new Set(callable)), aboutNodes()]);
      const used = guests.flatMap(({ vmid }) => this.#hardware.of(vmid)?.needs.mappings ?? []);
      learnt.mappings = await tryMappings(client, new Set(used.map(({ kind }) => kind)));
    } finally {
      // A survey that fails counts too, so that the next plan locks the guests that it did not read.
      this.#survey = { ...learnt, at: Date.now() };
    }
  }

  /** Each guest's rules in the last reading or, if there is no recent one, in one made now. */
  async listedRules(client: ApiClient, resources: Resources): Promise<ReadonlyMap<string, Rules>> {
    const last = this.#last;
    if (last && Date.now() - last.at < RECENT_MS) {
      return new Map(last.workloads.map((workload) => [workload.id, workload]));
    }
    return haEffects(resources, await tryHaConfig(client)).byVmid;
  }
}
