import type { Template } from '@berth/sdk';
import type { Context } from '../state/context.js';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import { NO_CHECKS, type Check, type Constraint } from './check.js';
import type { Demand } from './demand.js';

function distance({ sourceNodeId }: Template, nodeId: string): number {
  if (sourceNodeId === nodeId) return 0;
  return sourceNodeId === undefined ? 1 : 2;
}

/** Which copy of a template each node would clone: its own, else an unowned one, else another's. */
export class TemplateReach {
  readonly #copies: readonly Template[];
  readonly #byNode = new Map<number, Template>();

  private readonly index: SnapshotIndex;

  constructor(
    { state: { index }, templatesByName }: Context,
    private readonly idOrName: string,
    private readonly linked: boolean,
  ) {
    this.index = index;
    this.#copies = templatesByName
      ? index.snapshot.templates.filter(({ id, name = id }) => name === idOrName)
      : index.templates(idOrName);
    for (const copy of this.#copies) {
      for (const nodeId of copy.nodeIds) {
        const node = index.nodePosition(nodeId)!;
        if (linked && !this.#canLink(copy, node)) continue;
        const chosen = this.#byNode.get(node);
        if (!chosen || distance(copy, nodeId) < distance(chosen, nodeId))
          this.#byNode.set(node, copy);
      }
    }
  }

  /** Undefined when the node reaches no copy. */
  source(node: number): { templateId: string; templateNodeId: string } | undefined {
    const copy = this.#byNode.get(node);
    if (!copy) return undefined;
    return { templateId: copy.id, templateNodeId: copy.sourceNodeId ?? this.index.nodeId(node) };
  }

  storageIds(node: number): readonly string[] | undefined {
    return this.#byNode.get(node)?.storageIds;
  }

  /** The clone would be made by another node. */
  isRemote(node: number): boolean {
    const sourceNodeId = this.#byNode.get(node)?.sourceNodeId;
    return sourceNodeId !== undefined && sourceNodeId !== this.index.nodeId(node);
  }

  check(): Check {
    const exists = this.#copies.length > 0;
    return {
      code: 'TEMPLATE_UNREACHABLE',
      passes: (node) => this.#byNode.has(node),
      problem: () => {
        const template = `the template "${this.idOrName}"`;
        if (!exists) return `cannot reach ${template}, as the cluster has none by that id or name`;
        if (!this.linked) return `cannot reach ${template}`;
        return this.#copies.some(({ storageIds }) => storageIds)
          ? `does not share the storage of ${template}, which a linked clone needs`
          : `cannot take a linked clone of ${template}, whose storage is unknown or allows none`;
      },
    };
  }

  /** A local storage of the same id on another node has other data. */
  #canLink({ storageIds, sourceNodeId }: Template, node: number): boolean {
    const isOwn = sourceNodeId === undefined || sourceNodeId === this.index.nodeId(node);
    const reaches = (storageId: string) => {
      const storage = this.index.snapshot.storages[this.index.storageOn(node, storageId) ?? -1];
      return storage !== undefined && (storage.shared || isOwn);
    };
    return storageIds?.every(reaches) ?? false;
  }
}

const reachByDemand = new WeakMap<Demand, TemplateReach>();

/** Undefined unless the demand is for a clone. */
export function templateOf(context: Context, demand: Demand): TemplateReach | undefined {
  const { template: name, clone } = demand.members[0]!.spec;
  if (name === undefined || demand.arrival !== 'new') return undefined;
  if (!reachByDemand.has(demand))
    reachByDemand.set(demand, new TemplateReach(context, name, clone === 'linked'));
  return reachByDemand.get(demand);
}

export const template: Constraint = (context, demand) => {
  const reach = templateOf(context, demand);
  return reach ? [reach.check()] : NO_CHECKS;
};
