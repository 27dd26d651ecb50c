// Files that people take for inventories. Recognising one turns a list of unknown keys into advice.
import { BerthError } from '../errors.js';

const BY_HAND =
  'or write its nodes as an inventory, as in nodes: [{ id: a, cpuCores: 8, memoryMiB: 32768 }]';
const ONLY_FILES = 'which Berth reads only from a file given to --inventory';
const NOMAD = `${ONLY_FILES}; add the cluster to berth.yaml with the nomad connector, ${BY_HAND}`;

/** Each is known by keys that the document has, or that its first entry has. */
const FORMATS: readonly (readonly [keys: readonly string[], problem: string])[] = [
  [
    ['apiVersion', 'kind'],
    `holds Kubernetes objects, as kubectl prints them, ${ONLY_FILES}; add the cluster to berth.yaml with the cluster-api or cce connector, ${BY_HAND}`,
  ],
  [['ID', 'JobID', 'TaskGroup'], `holds Nomad's allocations, ${NOMAD}`],
  [['ID', 'Datacenter', 'Status'], `holds Nomad's nodes, ${NOMAD}`],
];

/** YAML reads a table as one long text, which starts with its first heading. */
const TABLE = /^(NAME|NAMESPACE|ID) /;
const AS_TABLE =
  'holds a table that was printed for people; save it as JSON, as with kubectl get -o json';

export function refuseOtherFormats(document: unknown, root: string): void {
  const first = Object(Array.isArray(document) ? document[0] : document) as object;
  const isTable = typeof document === 'string' && TABLE.test(document);
  const problem = isTable
    ? AS_TABLE
    : FORMATS.find(([keys]) => keys.every((key) => key in first))?.[1];
  if (problem) throw new BerthError('BAD_USER_INPUT', root ? `${root}: ${problem}` : problem, root);
}
