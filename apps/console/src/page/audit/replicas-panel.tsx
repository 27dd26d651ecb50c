import type { Reload } from '@berth/client';
import { ALL, useRead } from '../api/queries';
import { plural } from '../format';
import { DataTable } from '../ui/data-table';
import { Hint, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Tag } from '../ui/status';
import { Ago, Timestamp } from '../ui/time';

function LastReload({ at, succeeded, error }: Omit<Reload, '__typename'>) {
  return (
    <>
      <Tag tone={succeeded ? 'good' : 'bad'}>{succeeded ? 'Succeeded' : 'Failed'}</Tag>{' '}
      <Ago at={at} />
      {!succeeded && <div>The configuration from before is still in force. {error}</div>}
    </>
  );
}

export function ReplicasPanel() {
  const query = useRead({ replicas: { ...ALL, lastReload: ALL } }, { everyMs: 10_000 });
  return (
    <Panel title="Replicas" hint="The servers that run. Each reports every 10 seconds.">
      <Loaded query={query} rows={2}>
        {(replicas) => (
          <DataTable
            label="Replicas"
            rows={replicas}
            rowKey={({ id }) => id}
            columns={[
              {
                title: 'Host',
                cell: ({ host, startedAt }) => (
                  <>
                    {host}
                    <Hint>
                      Started <Timestamp at={startedAt} />
                    </Hint>
                  </>
                ),
              },
              { title: 'Last seen', cell: ({ seenAt }) => <Ago at={seenAt} /> },
              {
                title: 'Configuration',
                cell: ({ configPath, clusterIds, loadedAt }) => (
                  <>
                    {configPath ?? 'No file'}
                    <Hint>
                      {plural(clusterIds.length, 'cluster')}, read <Timestamp at={loadedAt} />
                    </Hint>
                  </>
                ),
              },
              {
                title: 'Last reload',
                cell: ({ lastReload }) =>
                  lastReload ? <LastReload {...lastReload} /> : 'None since its start',
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
