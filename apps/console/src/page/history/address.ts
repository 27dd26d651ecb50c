// The history's address has the filters under the API's own names, and the reader's place.
import type { DecisionFilter } from '@berth/client';

export const FILTER_LABELS = {
  search: 'Search',
  clusterId: 'Cluster',
  kind: 'Kind',
  outcome: 'Outcome',
  strategy: 'Strategy',
  actor: 'Asked by',
  tenant: 'Tenant',
  workload: 'Workload',
  nodeId: 'Node',
  poolId: 'Pool',
  from: 'From',
  to: 'Before',
};

export type FilterKey = keyof typeof FILTER_LABELS;
export type Filter = Partial<Record<FilterKey, string>>;

/** `asOf` is the time that the list starts before, `rows` its length, and `row` the decision that was opened. */
export const NO_PLACE = { asOf: undefined, rows: undefined, row: undefined };

export function filterIn(search: URLSearchParams): Filter {
  const given = Object.keys(FILTER_LABELS).map((key) => [key, search.get(key)?.trim()]);
  return Object.fromEntries(given.filter(([, value]) => value)) as Filter;
}

/** The server checks the values, and names a bad one. */
export const asDecisionFilter = (filter: Filter) => filter as DecisionFilter;
