// Answers and events keep a name beside each id, so that history can show it after the node or the
// workload has gone. A name that only repeats its id is not stored.

/** A snapshot's index is one. */
interface Names {
  nodeNameOf(nodeId: string, lastName?: string): string;
  workloadNameOf(workloadId: string, lastName?: string): string;
}

export interface NamedNode {
  readonly nodeId: string;
  readonly nodeName?: string;
}

export interface NamedWorkload {
  readonly workloadId: string;
  readonly workloadName?: string;
}

const NAME_FIELDS = {
  nodeId: 'nodeName',
  nodeIds: 'nodeNames',
  fromNodeId: 'fromNodeName',
  toNodeId: 'toNodeName',
  templateNodeId: 'templateNodeName',
  chosenNodeId: 'chosenNodeName',
  workloadId: 'workloadName',
  exampleIds: 'exampleNames',
} as const;

type NameFields = typeof NAME_FIELDS;

/** Has a name for each of its ids. */
export type WithNames<Stored> = Stored & {
  readonly [Id in keyof Stored & keyof NameFields as NameFields[Id]]: Stored[Id];
};

/** The field that stores a name, or nothing when the name is the id. */
export function nameField<Field extends string>(field: Field, id: string, name: string) {
  return (name === id ? {} : { [field]: name }) as Partial<Record<Field, string>>;
}

/** As `nameField`, for lists that run in parallel. */
export function namesField<Field extends string>(
  field: Field,
  ids: readonly string[],
  names: readonly string[],
) {
  const areIds = names.every((name, at) => name === ids[at]);
  return (areIds ? {} : { [field]: names }) as Partial<Record<Field, readonly string[]>>;
}

export function namedNode(index: Names, nodeId: string): NamedNode {
  const nodeName = index.nodeNameOf(nodeId);
  return nodeName === nodeId ? { nodeId } : { nodeId, nodeName };
}

export function namedWorkload(index: Names, workloadId: string): NamedWorkload {
  const workloadName = index.workloadNameOf(workloadId);
  return workloadName === workloadId ? { workloadId } : { workloadId, workloadName };
}

export const nodeNameIn = ({ nodeId, nodeName = nodeId }: NamedNode) => nodeName;

export const workloadNameIn = ({ workloadId, workloadName = workloadId }: NamedWorkload) =>
  workloadName;

/** What a sentence calls a move's workload and its target, either of which may have left the cluster. */
export function namesOfMove(
  index: Names,
  move: NamedWorkload & { readonly toNodeId: string; readonly toNodeName?: string },
) {
  return {
    workload: index.workloadNameOf(move.workloadId, move.workloadName),
    target: index.nodeNameOf(move.toNodeId, move.toNodeName),
  };
}

const NAME_FIELD_ENTRIES = Object.entries(NAME_FIELDS);

/** A copy for clients, in which each name that was not stored is its id. */
export function withNames<Stored extends object>(stored: Stored): WithNames<Stored> {
  const shown = Object.assign({}, stored) as Record<string, unknown>;
  for (const [id, name] of NAME_FIELD_ENTRIES) if (id in shown) shown[name] ??= shown[id];
  return shown as WithNames<Stored>;
}
