import type { Reading } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { toReading } from '../mapping/reading.js';
import { FullView } from './full-view.js';
import { NodeProbes } from './node-probes.js';
import { StalledSamples } from './stalled-samples.js';
import { TemplateCache } from './template-cache.js';

/** Polls one cluster. What it remembers between polls holds for all of the cluster's URLs. */
export class ClusterReader {
  readonly #view = new FullView();
  readonly #samples = new StalledSamples();
  readonly #probes = new NodeProbes();
  readonly #templates = new TemplateCache();

  async read(client: ApiClient, signal: AbortSignal): Promise<Required<Reading>> {
    const { resources, warnings } = await this.#view.read(client, signal);
    const stalled = this.#samples.observe(resources.nodes, Date.now());
    const guests = this.#templates.track(resources.guests);

    const online = resources.nodes.filter((row) => row.status === 'online').map((row) => row.node);
    await this.#probes.refresh(client, online, signal);
    const callable = new Set(online.filter((node) => !this.#probes.of(node).unreachable));
    await this.#templates.refresh(client, callable, signal);
    signal.throwIfAborted();

    const reading = toReading(
      { ...resources, guests },
      {
        node: (name) => ({ ...this.#probes.of(name), stalled: stalled.has(name) }),
        templateDisks: (vmid) => this.#templates.disksOf(vmid),
      },
    );
    return { inventory: reading.inventory, warnings: [...warnings, ...reading.warnings] };
  }
}
