import { useClusterList } from '../api/clusters';
import { NoClusters } from '../cluster/health';
import { strategyOf } from '../strategy/address';
import { Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { useAddressForm } from '../ui/use-address-form';
import { Answer } from './answer';
import { USUAL_QUESTION, workloadOf } from './question';
import { QuestionForm, type Clusters } from './question-form';

function WhatIf({ clusters }: { clusters: Clusters }) {
  const usable = clusters.find(({ stale }) => !stale) ?? clusters[0]!;
  const { asked, typed, isAhead, change } = useAddressForm({
    cluster: usable.id,
    ...USUAL_QUESTION,
  });
  const workload = workloadOf(asked);
  return (
    <div className="split side-left">
      <QuestionForm clusters={clusters} typed={typed} change={change} />
      {workload ? (
        // The key keeps one cluster's answer from standing in for another's.
        <Answer
          key={asked.cluster}
          clusterId={asked.cluster}
          workload={workload}
          strategy={strategyOf(asked)}
          isOutdated={isAhead}
        />
      ) : (
        <Panel title="Ranking">
          <Empty title="Type a size">CPU and memory must both be numbers above zero.</Empty>
        </Panel>
      )}
    </div>
  );
}

export function WhatIfPage() {
  return (
    <Page
      title="What-if"
      lead="Where a workload would go now. Nothing is held, and nothing is stored."
    >
      <Loaded query={useClusterList()} rows={8} empty={<NoClusters />}>
        {(clusters) => <WhatIf clusters={clusters} />}
      </Loaded>
    </Page>
  );
}
