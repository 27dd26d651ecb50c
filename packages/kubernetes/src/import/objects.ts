// Finds the objects in what kubectl printed, and checks the fields that the mapping relies on.
import { groupBy } from '@berth/connector-kit';
import { badInput, BerthError, parseInput, z } from '@berth/sdk';
import type {
  BudgetObject,
  ClaimObject,
  CsiNodeObject,
  DaemonSetObject,
  Metadata,
  NodeObject,
  PodObject,
  StorageClassObject,
  VolumeObject,
} from '../api/objects.js';
import { isQuantity } from '../mapping/quantity.js';

export const SAVE_COMMAND =
  'kubectl get nodes,pods,daemonsets,pdb,pv,pvc,storageclasses,csinodes -A -o json > cluster.json';

/** Refuses a file that would make the cluster look emptier than it is. */
export const partial = (problem: string) =>
  new BerthError('BAD_USER_INPUT', `${problem}. Save the whole cluster with:\n  ${SAVE_COMMAND}`);

type Json = Record<string, unknown>;
const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).optional();
const list = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.object(shape)).optional();
const strings = z.record(z.string(), z.string()).optional();
const quantities = z
  .record(
    z.string(),
    z.coerce.string().refine(isQuantity, 'must be a quantity such as 500m, 2 or 4Gi'),
  )
  .optional();
const metadata = z.object({
  name: z.string(),
  namespace: z.string().optional(),
  labels: strings,
  ownerReferences: list({ kind: z.string() }),
});
const conditions = list({ type: z.string(), status: z.string() });
const container = z.object({ resources: object({ requests: quantities, limits: quantities }) });
const podSpec = z.object({
  nodeName: z.string().optional(),
  containers: z.array(container).min(1),
  initContainers: z.array(container).optional(),
  volumes: list({}),
});

const SCHEMAS: Readonly<Record<string, z.ZodType>> = {
  Node: z.object({
    metadata,
    spec: object({ taints: list({ key: z.string(), effect: z.string() }) }),
    status: z.object({ allocatable: quantities, capacity: quantities, conditions }),
  }),
  Pod: z.object({ metadata, spec: podSpec, status: object({ conditions }) }),
  DaemonSet: z.object({ metadata, spec: z.object({ template: z.object({ spec: podSpec }) }) }),
  PodDisruptionBudget: z.object({ metadata, spec: z.object({}) }),
  PersistentVolume: z.object({ metadata, spec: z.object({}) }),
};
const KIND = /^[A-Z][A-Za-z\d]*$/;
const IN_CAPITALS = new Set(Object.keys(SCHEMAS).map((kind) => kind.toUpperCase()));
const ANY_OBJECT = z.object({ metadata: z.object({ name: z.string() }) });

/** Other tools write null for a field that is not set, and a `deletionTimestamp` of null must not count as one. */
function withoutNulls(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(withoutNulls);
  const copy: Json = {};
  for (const key in value)
    if (value[key] !== null && key !== '__proto__') copy[key] = withoutNulls(value[key]);
  return copy;
}

interface Item {
  readonly kind: string;
  readonly metadata: Metadata;
}

/** In a list that comes straight from the API, such as a PodList, only the list says what the items are. */
function itemsIn(value: unknown, field: string, impliedKind?: string): Item[] {
  if (Array.isArray(value))
    return value.flatMap((one, position) => itemsIn(one, `${field}[${position}]`, impliedKind));
  const { kind = impliedKind, items, metadata: page } = Object(value) as Json;
  if (typeof kind !== 'string' || kind === '') {
    // kubectl sorts the keys, so a list's kind is at the end of the file.
    throw partial(
      field === ''
        ? 'is cut short, since its list has no kind at the end'
        : `${field}: has no kind`,
    );
  }
  // Skipping a misspelt Pod as some other kind would make its node look emptier.
  if (!KIND.test(kind) || IN_CAPITALS.has(kind))
    throw badInput(
      [field, 'kind'].filter(Boolean).join('.'),
      'must be spelt as kubectl does, as in Pod',
    );
  if (kind.endsWith('List')) {
    if (isObject(page) && page['continue'])
      throw partial(`holds only one page of a longer ${kind}, since metadata.continue is set`);
    return itemsIn(items ?? [], field ? `${field}.items` : 'items', kind.slice(0, -'List'.length));
  }
  const item = withoutNulls(value) as Item;
  parseInput(Object.hasOwn(SCHEMAS, kind) ? SCHEMAS[kind]! : ANY_OBJECT, item, field);
  return [{ ...item, kind }];
}

export function isFromKubectl(document: unknown): boolean {
  const first: unknown = Array.isArray(document) ? document[0] : document;
  if (!isObject(first)) return false;
  return 'apiVersion' in first && ('kind' in first || 'items' in first);
}

export function objectsIn(document: unknown) {
  // Lists that were saved one by one may overlap.
  const keyOf = ({ kind, metadata: { namespace, name } }: Item) => `${kind}/${namespace}/${name}`;
  const all = [...new Map(itemsIn(document, '').map((item) => [keyOf(item), item])).values()];
  const byKind = groupBy(all, ({ kind }) => kind);
  const ofKind = <Kind>(kind: string) => (byKind.get(kind) ?? []) as Kind[];
  const ifSaved = <Kind>(kind: string, names: string) =>
    byKind.has(kind) ? ofKind<Kind>(kind) : { unreadable: `add ${names} to the kinds in the file` };
  return {
    nodes: ofKind<NodeObject>('Node'),
    pods: ofKind<PodObject>('Pod'),
    daemonSets: ofKind<DaemonSetObject & { status?: { currentNumberScheduled?: number } }>(
      'DaemonSet',
    ),
    budgets: ofKind<BudgetObject & { status?: { currentHealthy?: number } }>('PodDisruptionBudget'),
    volumes: ofKind<VolumeObject>('PersistentVolume'),
    claims: ifSaved<ClaimObject>('PersistentVolumeClaim', 'pvc and pv'),
    storageClasses: ifSaved<StorageClassObject>('StorageClass', 'storageclasses'),
    csiNodes: ifSaved<CsiNodeObject>('CSINode', 'csinodes'),
    namespaces: new Set(all.flatMap(({ metadata: { namespace } }) => namespace ?? [])),
  };
}

export type SavedObjects = ReturnType<typeof objectsIn>;
