import { NativeSelect } from '@mantine/core';
import { use } from 'react';
import { ConnectionContext } from '../api/connection';
import type { Finding } from '../api/findings';
import { number } from '../format';
import { Panel } from '../ui/page';
import { Loaded, type LoadedProps } from '../ui/states';
import { Notice } from '../ui/status';
import { oneOf, useSearch } from '../ui/use-search';
import { FindingList, SEVERITIES } from './finding-list';

const FILTERS = ['', 'CRITICAL', 'WARNING', 'INFO'] as const;

interface Props extends Pick<LoadedProps<Finding[]>, 'query'> {
  pageSize: number;
  withCluster?: boolean;
}

function AllClear() {
  return use(ConnectionContext).outdatedSince === undefined ? (
    <Notice tone="good">Nothing needs attention.</Notice>
  ) : (
    <Notice tone="plain">Nothing needed attention when this was last read.</Notice>
  );
}

export function FindingsPanel({ query, ...list }: Props) {
  const [search, update] = useSearch();
  const chosen = oneOf(FILTERS, search.get('severity'));
  const matching = (wanted: string) =>
    query.data?.filter(({ severity }) => !wanted || severity === wanted) ?? [];
  const filter = (matching('').length > list.pageSize || chosen) && (
    <NativeSelect
      size="xs"
      aria-label="Severity"
      data={FILTERS.map((value) => ({
        value,
        label: `${value ? SEVERITIES[value][1] : 'All'} (${number(matching(value).length)})`,
      }))}
      value={chosen}
      onChange={({ target }) => update({ severity: target.value, findingsPage: undefined })}
    />
  );
  return (
    <Panel title="Needs attention" actions={filter}>
      <Loaded query={query} empty={<AllClear />}>
        {() =>
          matching(chosen).length > 0 ? (
            <FindingList findings={matching(chosen)} {...list} />
          ) : (
            <Notice tone="plain">No finding has this severity.</Notice>
          )
        }
      </Loaded>
    </Panel>
  );
}
