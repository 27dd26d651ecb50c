import { sizedFlavors } from '@berth/connector-kit';
import type { FitBy, Inventory, ListedFlavor, Reading, WorkloadInput } from '@berth/sdk';
import { jobKey } from '../api/allocations.js';
import { givenOptions } from '../api/options.js';
import { toReading } from '../mapping/reading.js';
import { mustBeMoved } from '../mapping/workloads.js';
import { caveatOf, jobsElsewhere, requireSizes, warningsAbout } from './gaps.js';
import { poolsOf, withFlavor } from './pools.js';
import { isFromNomad, savedIn } from './records.js';

const UNSEEN = 'its job also runs on nodes that the file does not have';

/** A flavor has all the meta of its nodes, which may hold a secret. Only what some job selects by is kept. */
function poolsWithoutMeta({ nodes = [], pools = [] }: Inventory): Inventory['pools'] {
  const selected = new Set(nodes.flatMap(({ labels = {} }) => Object.keys(labels)));
  const isKept = ([key]: [string, string]) => !key.startsWith('meta.') || selected.has(key);
  return pools.map((pool) => ({
    ...pool,
    flavors: pool.flavors?.map(({ labels = {}, ...flavor }) => ({
      ...flavor,
      labels: Object.fromEntries(Object.entries(labels).filter(isKept)),
    })),
  }));
}

/** Reads a file of Nomad's replies, by the mapping of a live cluster. Undefined for any other document. */
export function importDocument(
  document: unknown,
  listed: readonly ListedFlavor[] = [],
): (Reading & { readonly fitBy: FitBy; readonly caveat?: string }) | undefined {
  if (!isFromNomad(document)) return undefined;
  const saved = savedIn(document);
  requireSizes(saved);

  const nodes = saved.nodes.map(withFlavor);
  const options = { ...givenOptions.parse({}), pools: poolsOf(nodes, sizedFlavors(listed)) };
  const { inventory, warnings = [] } = toReading({ ...saved, nodes, isSurveyed: true }, options);

  const partly = new Set(jobsElsewhere(saved));
  const unsure = new Set(
    saved.allocations
      .filter((row) => mustBeMoved(row) && partly.has(jobKey(row)))
      .map(({ ID }) => ID),
  );
  const workloadOf = (one: WorkloadInput) =>
    unsure.has(one.id) ? { ...one, lock: one.lock ?? UNSEEN } : one;
  return {
    inventory: {
      ...inventory,
      pools: poolsWithoutMeta(inventory),
      workloads: inventory.workloads?.map(workloadOf),
    },
    warnings: [...warningsAbout(saved), ...warnings],
    fitBy: 'requests',
    caveat: caveatOf(saved),
  };
}
