import type { DecisionFilter } from '@berth/client';
import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { useClusterList } from '../api/clusters';
import { useStrategies } from '../api/strategies';
import { KIND_NAMES, words } from '../format';
import { Form, typedIn, type Typed } from '../ui/form';
import { OUTCOME_LOOKS } from '../ui/status';
import { useSearch } from '../ui/use-search';

const CHOICES = { clusterId: 'Cluster', kind: 'Kind', outcome: 'Outcome', strategy: 'Strategy' };
const TEXTS = {
  workload: 'Workload',
  nodeId: 'Node',
  poolId: 'Pool',
  actor: 'Asked by',
  tenant: 'Tenant',
};
const TIMES = { from: 'From', to: 'Before' };
const KEYS = Object.keys({ ...CHOICES, ...TEXTS, ...TIMES });

/** The address has the API's own names. The server checks the values, and names a bad one. */
export function filterIn(search: URLSearchParams): DecisionFilter {
  return Object.fromEntries([...search].filter(([key, value]) => KEYS.includes(key) && value));
}

/** The address keeps a time in UTC, so that a link means the same everywhere. */
function asLocalTime(instant: string | null): string {
  const at = new Date(instant ?? NaN);
  if (Number.isNaN(at.getTime())) return '';
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function Filters() {
  const [search, update] = useSearch({ replace: false });
  const values: Record<string, string[]> = {
    clusterId: useClusterList().data?.map(({ id }) => id) ?? [],
    kind: Object.keys(KIND_NAMES),
    outcome: Object.keys(OUTCOME_LOOKS),
    strategy: useStrategies().data?.map(({ name }) => name) ?? [],
  };
  const labelOf = (key: string, value: string) => {
    if (key === 'kind') return (KIND_NAMES as Record<string, string>)[value] ?? value;
    return key === 'outcome' ? words(value) : value;
  };
  function apply(typed: Typed) {
    for (const key of Object.keys(TIMES)) typed[key] &&= new Date(typed[key]).toISOString();
    update(typed);
  }
  // The fields start again from the address whenever that changes, as it does with Back.
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    for (const input of form.current?.querySelectorAll('input') ?? []) {
      const value = search.get(input.name);
      input.value = input.name in TIMES ? asLocalTime(value) : (value ?? '');
    }
  }, [search]);
  return (
    <Form ref={form} className="panel fields" role="search" aria-label="Filters" onSubmit={apply}>
      {Object.entries(CHOICES).map(([key, label]) => (
        <NativeSelect
          key={key}
          size="xs"
          name={key}
          label={label}
          data={[...new Set(['', ...values[key]!, search.get(key) ?? ''])].map((value) => ({
            value,
            label: value ? labelOf(key, value) : 'Any',
          }))}
          value={search.get(key) ?? ''}
          onChange={({ target }) => apply(typedIn(target.form!))}
        />
      ))}
      {Object.entries(TIMES).map(([key, label]) => (
        <TextInput key={key} type="datetime-local" size="xs" name={key} label={label} />
      ))}
      {Object.entries(TEXTS).map(([key, label]) => (
        <TextInput key={key} size="xs" name={key} label={label} />
      ))}
      <div className="buttons">
        <Button variant="filled" type="submit">
          Apply
        </Button>
        <Button onClick={() => update(Object.fromEntries(KEYS.map((key) => [key, undefined])))}>
          Clear
        </Button>
      </div>
    </Form>
  );
}
