import { useClusterChoices } from '../api/history';
import { useIsOperator, useViewer } from '../api/viewer';
import { EventList } from '../history/event-list';
import { Choice, optionsOf } from '../ui/choice';
import { Page, Panel } from '../ui/page';
import { useSearch } from '../ui/use-search';
import { ExportPanel } from './export-panel';
import { ReplicasPanel } from './replicas-panel';
import { VerifyPanel } from './verify-panel';

/** Each key lists families of events, as the API takes them. */
const TOPICS = {
  decision: 'Decisions',
  reservation: 'Reservations',
  'action,order,removal,service,maintenance': 'Steps of plans',
  'node,cooldown': 'Nodes and cooldowns',
  'rules,workload': 'Workloads and rules',
  'cluster,policy,settings,automation': 'Clusters and policies',
  token: 'Tokens',
  history: 'Retention and losses',
};

export function AuditPage() {
  const [search, update] = useSearch();
  const clusterId = search.get('clusterId') || undefined;
  const types = search.get('types') || undefined;
  const seesAll = useViewer().clusterIds === null;
  const seesReplicas = useIsOperator() && seesAll;
  // The log of tokens belongs to no cluster.
  const topics = optionsOf(TOPICS).filter(
    ({ value }) => value !== 'token' || (seesAll && !clusterId),
  );
  return (
    <Page
      title="Audit"
      lead="All that Berth has done, and the proof that its record is unchanged."
      actions={
        <Choice
          size="xs"
          aria-label="Cluster"
          none="All clusters"
          options={useClusterChoices().data}
          value={clusterId ?? ''}
          onChange={(id) => update({ clusterId: id })}
        />
      }
    >
      <div className="columns">
        <VerifyPanel key={clusterId} clusterId={clusterId} />
        <ExportPanel clusterId={clusterId} />
      </div>
      {seesReplicas && <ReplicasPanel />}
      <Panel
        title="The log"
        hint="Newest first"
        actions={
          <Choice
            size="xs"
            aria-label="Events to show"
            none="Every event"
            options={topics}
            value={types ?? ''}
            onChange={(chosen) => update({ types: chosen })}
          />
        }
      >
        <EventList filter={{ clusterId, types: types?.split(',') }} />
      </Panel>
    </Page>
  );
}
