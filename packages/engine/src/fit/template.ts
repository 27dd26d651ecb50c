import type { Template } from '@berth/sdk';
import type { SnapshotIndex } from '../state/snapshot-index.js';
import type { Check } from './check.js';

function distance({ sourceNodeId }: Template, nodeId: string): number {
  if (sourceNodeId === nodeId) return 0;
  return sourceNodeId === undefined ? 1 : 2;
}

/** Which copy of a template each node would clone: its own, else an unowned one, else another's. */
export class TemplateReach {
  readonly #copies: readonly Template[];
  readonly #byNode = new Map<number, Template>();

  constructor(
    private readonly index: SnapshotIndex,
    private readonly idOrName: string,
  ) {
    this.#copies = index.templates(idOrName);
    for (const copy of this.#copies) {
      for (const nodeId of copy.nodeIds) {
        const node = index.nodePosition(nodeId)!;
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
      problem: () =>
        `cannot reach the template "${this.idOrName}"${exists ? '' : ', as the cluster has none by that id or name'}`,
    };
  }
}
