// A price list holds the entries of a policy's `flavors`, or the same by type.
import { flavorPriceSchema } from '@berth/engine';
import { badInput, BerthError, fields, MAX_NODES, parseInput, z } from '@berth/sdk';
import { inFile, readDocument } from './documents.js';

const FORM =
  'is not a price list; write it in YAML or JSON, with what each type of node costs an hour, as in m5.large: 0.096';

/** No machine has less, and someone who means GiB writes no more. */
const LEAST_MEMORY_MIB = 400;

export const listedPriceSchema = flavorPriceSchema
  .extend({
    cpuCores: fields.size
      .positive()
      .optional()
      .describe(
        "The whole machine's cores, as the cloud advertises them. With a size, the type is offered to pools that do not have it yet.",
      ),
    memoryMiB: fields.size
      .min(LEAST_MEMORY_MIB, 'is too small for a machine; give it in MiB, as in 8192 for 8 GiB')
      .optional()
      .describe(
        "The whole machine's memory, as advertised. Berth takes off 7.5%, what the pool's nodes reserve, and daemons.",
      ),
    maxWorkloads: z
      .int()
      .min(1)
      .optional()
      .describe(
        'Its most pods. Left out, it is the least in the pool, and on AWS fewer in proportion for a smaller machine.',
      ),
    extra: fields.amounts.describe('Its devices on Kubernetes, such as `{ nvidia.com/gpu: 1 }`.'),
    labels: fields.labels.describe(
      "Where it differs from the pool's nodes, such as `{ kubernetes.io/arch: arm64 }`. On Nomad these are attributes.",
    ),
  })
  .refine(
    ({ cpuCores, memoryMiB }) => (cpuCores === undefined) === (memoryMiB === undefined),
    'has half a size; give both cpuCores and memoryMiB',
  );

export type ListedPrice = z.output<typeof listedPriceSchema>;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Each entry as it is written, with the name by which an error points to it. */
function entriesIn(document: unknown): (readonly [field: string, entry: unknown])[] {
  if (!isObject(document)) return [];
  const list = document['flavors'] ?? document;
  if (Array.isArray(list)) return list.map((entry, position) => [`[${position}]`, entry]);
  const ofType = (id: string, value: unknown) =>
    isObject(value) ? { ...value, id } : { id, price: value ?? undefined };
  return Object.entries(list).flatMap(([id, value]) =>
    Array.isArray(value)
      ? value.map((one, position) => [`${id}[${position}]`, ofType(id, one)] as const)
      : [[id, ofType(id, value)] as const],
  );
}

export async function readPriceList(path: string): Promise<ListedPrice[]> {
  const entries = entriesIn(await readDocument(path));
  return inFile(path, () => {
    if (entries.length === 0) throw new BerthError('BAD_USER_INPUT', FORM);
    if (entries.length > MAX_NODES)
      throw new BerthError('BAD_USER_INPUT', `must have at most ${MAX_NODES} prices`);
    const seen = new Set<string>();
    return entries.map(([field, written]) => {
      const entry = parseInput(listedPriceSchema, written, field);
      const key = [entry.id, entry.poolId, entry.zone].join('\n');
      if (seen.has(key))
        throw badInput(field, `"${entry.id}" is priced twice; keep one, or add a poolId or a zone`);
      seen.add(key);
      return entry;
    });
  });
}
