import { Link, useLocation, useSearchParams } from 'react-router';
import { useCluster, type Cluster } from '../api/clusters';
import { useFindings } from '../api/findings';
import { words } from '../format';
import { idsIn, paths } from '../paths';
import { PlanButtons } from '../plan/request/plan-buttons';
import { ScenarioTab } from '../scenario/scenario-tab';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { oneOf } from '../ui/use-search';
import { CooldownsPanel } from './cooldowns';
import { ForecastPanel } from './forecast';
import { Health, HealthNotices } from './health';
import { LoadHistoryPanel } from './load-history';
import { PauseButton } from './pause';
import { PoolsPanel } from './pools';
import { PlansPanel } from './running-plans';
import { SchedulesPanel } from './schedules';
import { SettingsTab } from './settings-tab';
import { StoragesPanel } from './storages';
import { SummaryTab } from './summary-tab';
import { WorkloadsTab } from './workloads-tab';

interface Props {
  cluster: Cluster;
}

function CapacityTab({ cluster }: Props) {
  return (
    <>
      <LoadHistoryPanel clusterId={cluster.id} />
      <ForecastPanel clusterId={cluster.id} />
      <StoragesPanel cluster={cluster} />
      {cluster.pools.length > 0 && <PoolsPanel cluster={cluster} />}
    </>
  );
}

function AutomationTab({ cluster }: Props) {
  return (
    <>
      <div className="split side-right">
        <SchedulesPanel cluster={cluster} />
        <PlansPanel cluster={cluster} />
      </div>
      <CooldownsPanel cluster={cluster} />
    </>
  );
}

const TABS = {
  summary: SummaryTab,
  workloads: WorkloadsTab,
  capacity: CapacityTab,
  automation: AutomationTab,
  scenario: ScenarioTab,
  settings: SettingsTab,
};
const TAB_NAMES = Object.keys(TABS) as ['summary', ...(keyof typeof TABS)[]];

function ClusterBody({ cluster }: Props) {
  const [search] = useSearchParams();
  const shown = oneOf(TAB_NAMES, search.get('tab'));
  const Tab = TABS[shown];
  return (
    <>
      <HealthNotices cluster={cluster} />
      <nav className="tabs" aria-label="This cluster">
        {TAB_NAMES.map((tab) => (
          <Link
            key={tab}
            to={paths.cluster(cluster.id, tab === 'summary' ? undefined : { tab })}
            aria-current={tab === shown ? 'page' : undefined}
          >
            {words(tab)}
          </Link>
        ))}
      </nav>
      <Tab cluster={cluster} />
    </>
  );
}

function ClusterHealth({ cluster }: Props) {
  return <Health cluster={cluster} findings={useFindings(cluster.id).data} />;
}

export function ClusterPage() {
  const [, , id = ''] = idsIn(useLocation().pathname);
  const query = useCluster(id);
  const cluster = query.data;
  const labels = Object.entries(cluster?.labels ?? {}).map((label) => label.join('='));
  const missing = (
    <Empty title="There is no such cluster">
      Choose one of <Link to={paths.clusters()}>those in use</Link>. One that was removed still has{' '}
      <Link to={paths.history({ clusterId: id })}>its history</Link>.
    </Empty>
  );
  return (
    <Page
      title={id}
      badge={cluster && <ClusterHealth cluster={cluster} />}
      lead={cluster && [`${cluster.connector} connector`, ...labels].join(' · ')}
      actions={
        cluster && (
          <>
            <PlanButtons clusterId={id} />
            {!cluster.paused && <PauseButton cluster={cluster} />}
          </>
        )
      }
    >
      <Loaded query={query} rows={10} empty={missing}>
        {(found) => <ClusterBody cluster={found} />}
      </Loaded>
    </Page>
  );
}
