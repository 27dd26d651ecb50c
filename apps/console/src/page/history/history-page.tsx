import { Button } from '@mantine/core';
import { useEffect } from 'react';
import { useSearchParams } from 'react-router';
import { useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { useIsTenant } from '../api/viewer';
import { number, words } from '../format';
import { paths } from '../paths';
import { Page, Panel } from '../ui/page';
import { problemWithPeriod } from '../ui/period';
import { Empty, MoreButton } from '../ui/states';
import { asDecisionFilter, filterIn, type Filter } from './address';
import { DecisionTable } from './decision-table';
import { Filters } from './filters';
import { useHistory } from './use-history';

/** Only a caption, so the list does not wait for it or fail with it. */
function useCounts(given: Filter) {
  const filter = asDecisionFilter(given);
  return useRead(
    { decisionCounts: { __args: { filter, by: ['OUTCOME'] }, outcome: true, count: true } },
    { enabled: !useIsTenant(), wait: LONG_WAIT, everyMs: 30_000 },
  )
    .data?.map(({ outcome, count }) => `${number(count)} ${words(outcome ?? '').toLowerCase()}`)
    .join(' · ');
}

function Nothing({ filter }: { filter: Filter }) {
  if (Object.keys(filter).length === 0) return <Empty title="Nothing has been decided yet" />;
  return (
    <Empty title="No decision matches">{problemWithPeriod(filter) ?? 'Try fewer filters.'}</Empty>
  );
}

function Decisions({ filter }: { filter: Filter }) {
  const { list, isComplete, older, hasNewer, showNewest, keepPlace } = useHistory(filter);
  const opened = useSearchParams()[0].get('row');
  useEffect(() => {
    if (!opened || !isComplete) return;
    const link = document.querySelector<HTMLElement>('a[data-opened]');
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: 'center' });
  }, [opened, isComplete]);
  return (
    <Panel
      title="Decisions"
      hint={useCounts(filter)}
      actions={hasNewer && <Button onClick={showNewest}>Show newer decisions</Button>}
    >
      <DecisionTable
        label="Decisions"
        query={list}
        rows={10}
        linkTo={(id) => paths.decision(id, filter.workload ?? filter.search ?? filter.nodeId)}
        opened={opened}
        onOpen={keepPlace}
      >
        <Nothing filter={filter} />
      </DecisionTable>
      <MoreButton query={older}>Show older decisions</MoreButton>
    </Panel>
  );
}

export function HistoryPage() {
  const filter = filterIn(useSearchParams()[0]);
  return (
    <Page title="History" lead="Every decision, newest first.">
      <Filters filter={filter} />
      <Decisions key={JSON.stringify(filter)} filter={filter} />
    </Page>
  );
}
