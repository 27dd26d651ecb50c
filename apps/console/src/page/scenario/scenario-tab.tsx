import type { ScenarioInput } from '@berth/client';
import { useQueryClient } from '@tanstack/react-query';
import type { Cluster } from '../api/clusters';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { FindingList } from '../findings/finding-list';
import { Hint, Panel, Subheading } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { Ago } from '../ui/time';
import { fieldsIn, useSearch } from '../ui/use-search';
import { inputOf, isAsked, NO_CHANGE, type Question } from './question';
import { ScenarioForm } from './scenario-form';

const selectionFor = (input: ScenarioInput) =>
  ({ scenario: { __args: { input }, summary: true, strandedIds: true, findings: ALL } }) as const;

function Outcome({ input }: { input: ScenarioInput }) {
  const query = useRead(selectionFor(input), { wait: LONG_WAIT });
  return (
    <Loaded query={query} rows={6}>
      {({ summary, strandedIds, findings }) => (
        <>
          <Notice role="status" tone={strandedIds.length > 0 ? 'bad' : 'good'}>
            {summary}
          </Notice>
          <Subheading>What would need attention then</Subheading>
          {findings.length > 0 ? (
            <FindingList findings={findings} pageSize={8} supposed />
          ) : (
            <Hint>Nothing.</Hint>
          )}
          <Hint>
            Worked out <Ago at={new Date(query.dataUpdatedAt).toISOString()} />.
          </Hint>
        </>
      )}
    </Loaded>
  );
}

export function ScenarioTab({ cluster }: { cluster: Cluster }) {
  const [search, update] = useSearch({ replace: false });
  const queries = useQueryClient();
  const asked = fieldsIn(search, NO_CHANGE);
  function ask(question: Question) {
    // The same question must be worked out again, since the cluster may have changed.
    void queries.resetQueries({
      queryKey: [selectionFor(inputOf(cluster.id, question, cluster.nodes))],
    });
    update({ ...question, findingsPage: undefined });
  }
  return (
    <div className="split side-left">
      <Panel title="Suppose" hint="This changes and stores nothing">
        <ScenarioForm nodes={cluster.nodes} asked={asked} onAsk={ask} />
      </Panel>
      <Panel title="What would happen">
        {isAsked(asked) ? (
          <Outcome input={inputOf(cluster.id, asked, cluster.nodes)} />
        ) : (
          <Empty title="No scenario yet">
            Lose nodes, add some or let the load grow, and see whether every workload would still
            have a node.
          </Empty>
        )}
      </Panel>
    </div>
  );
}
