import { Link } from 'react-router';
import { useDecisions } from '../api/decisions';
import { useRead } from '../api/queries';
import { NoClusters } from '../cluster/health';
import { plural } from '../format';
import { DecisionTable } from '../history/decision-table';
import { paths } from '../paths';
import { Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { CLUSTER_CARD, ClusterCard } from './cluster-card';

export function OverviewPage() {
  const clusters = useRead({ clusters: CLUSTER_CARD }, { everyMs: 5000 });
  const decisions = useDecisions({}, 8);
  const nodes = clusters.data?.reduce((sum, cluster) => sum + cluster.nodes.length, 0) ?? 0;
  return (
    <Page
      title="Overview"
      lead={clusters.data && `${plural(clusters.data.length, 'cluster')}, ${plural(nodes, 'node')}`}
    >
      <Loaded query={clusters} rows={8} empty={<NoClusters />}>
        {(all) => (
          <div className="columns even">
            {all.map((cluster) => (
              <ClusterCard key={cluster.id} cluster={cluster} />
            ))}
          </div>
        )}
      </Loaded>
      <Panel title="Latest decisions" actions={<Link to={paths.history()}>All history</Link>}>
        <DecisionTable label="Latest decisions" query={decisions}>
          <Empty title="Nothing has been decided yet">
            Placements and plans show here. To see a ranking without storing one, try a{' '}
            <Link to={paths.whatIf()}>what-if</Link>.
          </Empty>
        </DecisionTable>
      </Panel>
    </Page>
  );
}
