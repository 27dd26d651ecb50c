import { messageOf } from '@berth/sdk';
import type { CloudClient } from '../api/client.js';
import type { RawFlavor } from '../api/replies.js';

const REFRESH_MS = 120_000;
const SALE_STATES = new Map([
  ['sellout', 'sold out'],
  ['obt_sellout', 'sold out'],
  ['abandon', 'withdrawn'],
]);

/** A flavor as ECS sells it. */
export interface Machine {
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly architecture: string;
  readonly gpu?: { readonly model: string; readonly count: number };
  readonly regionState: string;
  readonly stateByZone: ReadonlyMap<string, string>;
}

export interface Machines {
  readonly byId: ReadonlyMap<string, Machine>;
  readonly warning?: string;
}

function toMachine({ vcpus, ram, os_extra_specs: specs }: RawFlavor): Machine | undefined {
  if (!vcpus || !ram) return undefined;
  // Other accelerators have other resource names, which only a live node tells.
  const [, model, count] =
    /^(nvidia[\w.-]*):(\d+)$/i.exec(specs['pci_passthrough:alias'] ?? '') ?? [];
  const zones = (specs['cond:operation:az'] ?? '').matchAll(/([^\s,()]+)\s*\((\w+)\)/g);
  return {
    cpuCores: vcpus,
    memoryMiB: ram,
    architecture: specs['ecs:instance_architecture'] === 'arm64' ? 'arm64' : 'amd64',
    ...(model && { gpu: { model, count: Number(count) } }),
    regionState: specs['cond:operation:status'] ?? 'normal',
    stateByZone: new Map([...zones].map(([, zone = '', state = '']) => [zone, state])),
  };
}

/** "sold out" or "withdrawn". With no zone given, only if no zone is known to sell it. */
export function whyNotOnSale(machine: Machine, zone: string | undefined): string | undefined {
  const { regionState, stateByZone } = machine;
  if (zone !== undefined) return SALE_STATES.get(stateByZone.get(zone) ?? regionState);
  const soldSomewhere = [...stateByZone.values()].some((state) => !SALE_STATES.has(state));
  return soldSomewhere ? undefined : SALE_STATES.get(regionState);
}

/** The region's flavors. Sizes never change, so an old list serves while ECS is down. */
export class FlavorCatalog {
  #cached: (Machines & { readonly at: number }) | undefined;

  constructor(private readonly client: CloudClient) {}

  async read(signal: AbortSignal): Promise<Machines> {
    if (this.#cached && Date.now() - this.#cached.at < REFRESH_MS) return this.#cached;
    try {
      const byId = new Map<string, Machine>();
      for (const flavor of await this.client.flavors(signal)) {
        const machine = toMachine(flavor);
        if (machine) byId.set(flavor.id, machine);
      }
      this.#cached = { byId, at: Date.now() };
    } catch (error) {
      if (!this.#cached || signal.aborted) throw error;
      const warning = `what ECS has on sale may be out of date: ${messageOf(error)}`;
      this.#cached = { byId: this.#cached.byId, warning, at: Date.now() };
    }
    return this.#cached;
  }
}
