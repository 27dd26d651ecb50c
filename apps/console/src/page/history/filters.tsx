import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { ListFilter, Search, X } from 'lucide-react';
import { useNodeNames } from '../api/history';
import { useIsTenant } from '../api/viewer';
import { dateTime, KIND_NAMES, shorten, words } from '../format';
import { Form, type Typed } from '../ui/form';
import { periodIn, typedPeriod } from '../ui/period';
import { PeriodFields } from '../ui/period-fields';
import { useDraft } from '../ui/use-draft';
import { useSearch } from '../ui/use-search';
import { FILTER_LABELS, NO_PLACE, type Filter, type FilterKey } from './address';
import { FilterChoices } from './filter-choices';

const NO_FILTER = Object.fromEntries(Object.keys(FILTER_LABELS).map((key) => [key, undefined]));

interface Props {
  filter: Filter;
}

/** Every filter in force, also one that only a link can set. */
function InForce({ filter, set }: Props & { set: (changes: Filter) => void }) {
  const nodes = useNodeNames(!useIsTenant() && filter.nodeId ? filter.clusterId : undefined);
  function describe(key: FilterKey, value: string): string {
    if (key === 'kind') return (KIND_NAMES as Typed)[value] ?? value;
    if (key === 'outcome') return words(value);
    if (key === 'nodeId') return nodes.find(({ id }) => id === value)?.name ?? value;
    return (key === 'from' || key === 'to') && Date.parse(value) ? dateTime(value) : value;
  }
  const entries = Object.entries(filter) as [FilterKey, string][];
  if (entries.length === 0) return null;
  return (
    <div className="buttons">
      {entries.map(([key, value]) => {
        const text = `${FILTER_LABELS[key]}: ${shorten(describe(key, value), 32)}`;
        return (
          <Button
            key={key}
            radius="xl"
            rightSection={<X size={13} />}
            aria-label={`Remove the filter ${text}`}
            onClick={() => set({ [key]: undefined })}
          >
            {text}
          </Button>
        );
      })}
      <Button onClick={() => set(NO_FILTER)}>Clear</Button>
    </div>
  );
}

/** One line, until the other filters are asked for. */
export function Filters({ filter }: Props) {
  const [, update] = useSearch({ replace: false });
  const [unfolded, { toggle }] = useDisclosure();
  const period = typedPeriod(filter);
  const [typed, type] = useDraft<Typed>({ search: filter.search ?? '', ...period });
  const set = (changes: Filter) => update({ ...NO_PLACE, ...changes });
  function apply(choice?: Filter) {
    // The fields have no seconds, so a period that nobody has touched stays as it is.
    const isTouched = Object.keys(period).some((name) => typed[name] !== period[name]);
    set({ search: typed.search?.trim(), ...(isTouched && periodIn(typed)), ...choice });
  }
  return (
    <Form className="panel" role="search" aria-label="Filters" onSubmit={() => apply()}>
      <Stack gap="sm">
        <Group gap="xs">
          <TextInput
            flex="1 1 280px"
            aria-label="Search the history"
            placeholder="Part of a workload's, node's or pool's name"
            leftSection={<Search size={14} />}
            maxLength={200}
            value={typed.search}
            onChange={({ target }) => type({ search: target.value })}
          />
          <Button size="sm" variant="filled" type="submit">
            Apply
          </Button>
          <Button
            size="sm"
            leftSection={<ListFilter size={14} />}
            aria-expanded={unfolded}
            onClick={toggle}
          >
            Filters
          </Button>
        </Group>
        {unfolded && (
          <div className="fields">
            <FilterChoices filter={filter} onChange={apply} />
            <PeriodFields size="xs" typed={typed} onChange={type} />
          </div>
        )}
        <InForce filter={filter} set={set} />
      </Stack>
    </Form>
  );
}
