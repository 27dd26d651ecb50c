import type { DecisionFilter } from '@berth/client';
import { useSearchParams } from 'react-router';
import { useDecisions } from '../api/decisions';
import { useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { number, words } from '../format';
import { Page, Panel } from '../ui/page';
import { Empty, MoreButton } from '../ui/states';
import { DecisionTable } from './decision-table';
import { filterIn, Filters } from './filters';

/** Only a caption, so the list does not wait for it or fail with it. */
function useCounts(filter: DecisionFilter) {
  return useRead(
    { decisionCounts: { __args: { filter, by: ['OUTCOME'] }, outcome: true, count: true } },
    { wait: LONG_WAIT, everyMs: 30_000 },
  )
    .data?.map(({ outcome, count }) => `${number(count)} ${words(outcome ?? '').toLowerCase()}`)
    .join(' · ');
}

export function HistoryPage() {
  const [search] = useSearchParams();
  const filter = filterIn(search);
  const decisions = useDecisions(filter, 50);
  const filtered = Object.keys(filter).length > 0;
  return (
    <Page title="History" lead="Every decision, newest first.">
      <Filters />
      <Panel title="Decisions" hint={useCounts(filter)}>
        <DecisionTable label="Decisions" query={decisions} rows={10}>
          <Empty title={filtered ? 'No decision matches' : 'Nothing has been decided yet'}>
            {filtered && 'Names must match in full. Try fewer filters.'}
          </Empty>
        </DecisionTable>
        <MoreButton query={decisions}>Show older decisions</MoreButton>
      </Panel>
    </Page>
  );
}
