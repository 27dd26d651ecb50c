import type { Reading, WorkloadInput } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { withDeadline } from '../api/deadline.js';
import { hasHaGuests, tryHaConfig } from '../ha/config.js';
import { haEffects } from '../ha/effects.js';
import { toReading } from '../mapping/reading.js';
import { liveResources, type Resources } from '../mapping/resources.js';
import { FullView } from './full-view.js';
import { HardwareCache } from './hardware-cache.js';
import { NodeProbes } from './node-probes.js';
import { StalledSamples } from './stalled-samples.js';
import { StorageSettingsCache } from './storage-settings.js';
import { TemplateCache } from './template-cache.js';

const RECENT_MS = 60_000;
const GUESTS_PER_POLL = 8;
const GUEST_ROUND_MS = 3000;

type Rules = Pick<WorkloadInput, 'affinity'>;

/** Polls one cluster. What it remembers between polls holds for all of the cluster's URLs. */
export class ClusterReader {
  readonly #view = new FullView();
  readonly #samples = new StalledSamples();
  readonly #probes = new NodeProbes();
  readonly #templates = new TemplateCache();
  readonly #hardware = new HardwareCache();
  readonly #storages = new StorageSettingsCache();
  #last?: { readonly at: number; readonly workloads: readonly WorkloadInput[] };

  constructor(private readonly tracksDisks: boolean) {}

  async read(client: ApiClient, signal: AbortSignal): Promise<Required<Reading>> {
    const { resources, warnings } = await this.#view.read(client, signal);
    const stalled = this.#samples.observe(resources.nodes, Date.now());
    const guests = this.#templates.track(resources.guests);
    this.#hardware.track(guests);
    const ha = hasHaGuests(resources) ? await tryHaConfig(client, signal) : undefined;

    const online = resources.nodes.filter((row) => row.status === 'online').map((row) => row.node);
    await this.#probes.refresh(client, online, signal);
    const callable = new Set(online.filter((node) => !this.#probes.of(node).unreachable));
    await Promise.all([
      this.#templates.refresh(client, callable, signal),
      this.#storages.refresh(client, resources.storages, signal),
    ]);
    if (this.tracksDisks) {
      // The first poll takes all that it has time for, so that a single read can know the sums.
      const maxCalls = this.#last ? GUESTS_PER_POLL : Infinity;
      await withDeadline(GUEST_ROUND_MS, signal, (round) =>
        this.#hardware.refresh(client, callable, round, maxCalls),
      );
    }
    signal.throwIfAborted();

    const reading = toReading(
      { ...resources, guests },
      {
        node: (name) => ({ ...this.#probes.of(name), stalled: stalled.has(name) }),
        templateVolumes: (vmid) => this.#templates.volumesOf(vmid),
        storageSettings: (id) => this.#storages.of(id),
        tracksDisks: this.tracksDisks,
        hardware: (vmid) => this.#hardware.of(vmid),
        ha,
      },
    );
    this.#last = { at: Date.now(), workloads: reading.inventory.workloads ?? [] };
    return { inventory: reading.inventory, warnings: [...warnings, ...reading.warnings] };
  }

  /** Fetches the guests' configurations, for later reads. It may overlap with one. */
  async survey(client: ApiClient, signal: AbortSignal): Promise<void> {
    const { nodes, guests } = await client.get('/cluster/resources', liveResources, signal);
    const callable = nodes
      .filter(({ node, status }) => status === 'online' && !this.#probes.of(node).unreachable)
      .map((row) => row.node);
    this.#hardware.track(guests);
    await this.#hardware.refresh(client, new Set(callable), signal);
  }

  /** Each guest's rules in the last reading or, if there is no recent one, in one made now. */
  async listedRules(
    client: ApiClient,
    resources: Resources,
    signal: AbortSignal,
  ): Promise<ReadonlyMap<string, Rules>> {
    const last = this.#last;
    if (last && Date.now() - last.at < RECENT_MS) {
      return new Map(last.workloads.map((workload) => [workload.id, workload]));
    }
    return haEffects(resources, await tryHaConfig(client, signal)).byVmid;
  }
}
