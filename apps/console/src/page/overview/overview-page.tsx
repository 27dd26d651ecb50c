import { Link } from 'react-router';
import { useDecisions } from '../api/decisions';
import { NoClusters } from '../cluster/health';
import { PauseButton } from '../cluster/pause';
import { FindingsPanel } from '../findings/findings-panel';
import { number } from '../format';
import { DecisionTable } from '../history/decision-table';
import { paths } from '../paths';
import { Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { ClusterCard } from './cluster-card';
import { useFleet } from './use-fleet';

const MOST_CARDS = 6;

export function OverviewPage() {
  const { clusters, findings, checked, size } = useFleet();
  const decisions = useDecisions({}, 8);
  const paused = checked.every(({ cluster }) => cluster.paused);
  return (
    <Page
      title="Overview"
      lead={size}
      actions={checked.length > 0 && <PauseButton cluster={{ paused }} />}
    >
      <Loaded query={clusters} rows={8} empty={<NoClusters />}>
        {() => (
          <>
            <FindingsPanel query={findings} pageSize={8} withCluster />
            <div className="columns even">
              {checked.slice(0, MOST_CARDS).map((one) => (
                <ClusterCard key={one.cluster.id} {...one} />
              ))}
            </div>
            {checked.length > MOST_CARDS && (
              <Link to={paths.clusters()}>All {number(checked.length)} clusters</Link>
            )}
          </>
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
