// Every question, the verifier, why-not and `whatIf` decide by this list whether a demand fits a node.
import { hostPorts, strictAffinity } from './affinity.js';
import { allOf } from './check.js';
import { cpuModel } from './cpu-model.js';
import { exclusions } from './exclusions.js';
import { filters } from './filters.js';
import { labels, taints } from './labels.js';
import { noOlderVersion } from './maintenance.js';
import { ceilings, cpuWidth, extra, memory, requests, workloadCount } from './resources.js';
import { spread, topologyLabels } from './spread.js';
import { status } from './status.js';
import { storage } from './storage.js';
import { template } from './template.js';

/** The hard constraints that depend on where the members of a demand's groups are. */
export const groupChecks = allOf(strictAffinity, hostPorts, topologyLabels, spread);

/**
 * The hard constraints. A node counts against the first one that it fails. To add one, write a
 * `Constraint` in a file of this folder, list it here, and describe its code in tools/scripts/reference/codes.
 *
 * Prepare the checks anew after a change to the demand's groups, which can bring other rules into force.
 */
export const hardChecks = allOf(
  status,
  labels,
  taints,
  groupChecks,
  template,
  cpuModel,
  noOlderVersion,
  exclusions,
  filters,
  cpuWidth,
  memory,
  requests,
  workloadCount,
  extra,
  ceilings,
  storage,
);
