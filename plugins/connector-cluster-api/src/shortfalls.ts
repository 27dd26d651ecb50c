import { failureOf, hasNode } from './machines.js';
import type { NodeGroup } from './node-group.js';
import { replicasOf, type Machine } from './objects.js';

const PATIENCE_MINUTES = 15;

/** Notices replicas that never become nodes. Berth does not lower them, so an operator must know. */
export class Shortfalls {
  readonly #since = new Map<string, number>();

  warningFor(group: NodeGroup, nodes: number, machines: readonly Machine[]): string | undefined {
    const replicas = replicasOf(group.deployment);
    if (replicas <= nodes) {
      this.#since.delete(group.name);
      return undefined;
    }
    const now = Date.now();
    const waiting = machines.filter((machine) => !hasNode(machine));
    if (!this.#since.has(group.name)) this.#since.set(group.name, now);
    // A waiting Machine's age covers the time before this process started.
    const since = Math.min(
      this.#since.get(group.name)!,
      ...waiting.map(({ metadata }) => Date.parse(metadata.creationTimestamp ?? '') || now),
    );
    const failure = waiting.map(failureOf).find(Boolean);
    if (!failure && now - since < PATIENCE_MINUTES * 60_000) return undefined;
    const cause = failure ?? `This has lasted over ${PATIENCE_MINUTES} minutes`;
    return `The MachineDeployment ${group.name} has nodes for ${nodes} of its ${replicas} replicas. ${cause}. The rest count toward its limit and may still arrive; repair them, or lower its replicas`;
  }
}
