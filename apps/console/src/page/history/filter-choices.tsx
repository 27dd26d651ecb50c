import { useClusterChoices } from '../api/history';
import { useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { useStrategies } from '../api/strategies';
import { useIsTenant } from '../api/viewer';
import { KIND_NAMES, words } from '../format';
import { Choice, optionsOf, type Option } from '../ui/choice';
import { OUTCOME_LOOKS } from '../ui/status';
import { FILTER_LABELS, type Filter, type FilterKey } from './address';

/** Those who have asked, and the tenants that they asked for. A name from a list cannot be mistyped. */
function useNamesInHistory(key: 'actor' | 'tenant', enabled: boolean) {
  const __args = { by: [key === 'actor' ? ('ACTOR' as const) : ('TENANT' as const)] };
  return useRead(
    { decisionCounts: { __args, actor: true, tenant: true } },
    { enabled, wait: LONG_WAIT, staleTime: 60_000 },
  ).data?.flatMap((row) => row[key] ?? []);
}

/** A tenant gets only the filters that its token can fill and use. */
export function FilterChoices(props: { filter: Filter; onChange: (changes: Filter) => void }) {
  const isStaff = !useIsTenant();
  const all: Partial<Record<FilterKey, (Option | string)[]>> = {
    clusterId: useClusterChoices(isStaff).data,
    kind: optionsOf(KIND_NAMES),
    outcome: Object.keys(OUTCOME_LOOKS).map((value) => ({ value, label: words(value) })),
    strategy: useStrategies().data?.map(({ name }) => name),
    actor: useNamesInHistory('actor', isStaff),
    tenant: useNamesInHistory('tenant', isStaff),
  };
  const keys: FilterKey[] = isStaff ? (Object.keys(all) as FilterKey[]) : ['outcome', 'strategy'];
  return keys.map((key) => (
    <Choice
      key={key}
      size="xs"
      label={FILTER_LABELS[key]}
      none="Any"
      options={all[key]}
      value={props.filter[key] ?? ''}
      onChange={(value) => props.onChange({ [key]: value })}
    />
  ));
}
