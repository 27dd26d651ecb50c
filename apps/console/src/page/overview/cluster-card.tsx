import { Group } from '@mantine/core';
import { Link } from 'react-router';
import { ClusterFacts, Health, HealthNotices } from '../cluster/health';
import { cpuOf, memoryOf } from '../cluster/loads';
import { RunningPlans } from '../cluster/running-plans';
import { paths } from '../paths';
import { Meter } from '../ui/meter';
import { Panel } from '../ui/page';
import { Ago } from '../ui/time';
import type { Checked } from './use-fleet';

export function ClusterCard({ cluster, findings }: Checked) {
  const { id, connector, observedAt, totals } = cluster;
  return (
    <Panel
      title={<Link to={paths.cluster(id)}>{id}</Link>}
      hint={
        <>
          {connector} connector
          {observedAt && (
            <>
              , read <Ago at={observedAt} />
            </>
          )}
        </>
      }
      actions={<Health cluster={cluster} findings={findings} />}
    >
      <ClusterFacts cluster={cluster} />
      {totals && (
        <Group grow>
          <Meter label="CPU" load={cpuOf(totals)} />
          <Meter label="Memory" load={memoryOf(totals)} />
        </Group>
      )}
      <HealthNotices cluster={cluster} />
      {totals && totals.unfinishedActions > 0 && <RunningPlans clusterId={id} limit={3} />}
    </Panel>
  );
}
