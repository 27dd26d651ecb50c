import { Stack } from '@mantine/core';
import { Anchor } from 'lucide-react';
import { Link, useLocation } from 'react-router';
import { useRead } from '../api/queries';
import { useIsTenant } from '../api/viewer';
import { useWorkloads, type Workload } from '../api/workloads';
import { cores, gib, mib } from '../format';
import { EventList } from '../history/event-list';
import { idsIn, paths } from '../paths';
import { Gauge } from '../ui/gauge';
import { Facts, JsonDetails, Page, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { Ago } from '../ui/time';
import { RulesPanel } from './rules-panel';
import { cpuUseOf, memoryUseOf, StateTag } from './tags';

interface Props {
  clusterId: string;
  workload: Workload;
}

function Whereabouts({ clusterId, workload: { kind, nodeId, nodeName } }: Props) {
  const what = kind === 'VM' ? 'A VM' : 'A container';
  if (useIsTenant()) return `${what} on ${nodeName}, in ${clusterId}`;
  return (
    <>
      {what} on <Link to={paths.node(clusterId, nodeId)}>{nodeName}</Link>, in{' '}
      <Link to={paths.cluster(clusterId)}>{clusterId}</Link>
    </>
  );
}

function Staleness({ clusterId }: { clusterId: string }) {
  const selection = { __args: { id: clusterId }, stale: true, observedAt: true } as const;
  const cluster = useRead({ cluster: selection }, { everyMs: 10_000 }).data;
  if (!cluster?.stale || !cluster.observedAt) return null;
  return (
    <Notice tone="warn" title="This may be out of date.">
      The cluster was last read <Ago at={cluster.observedAt} />.
    </Notice>
  );
}

function Mobility({ keptBy, leftAloneBy }: Pick<Workload, 'keptBy' | 'leftAloneBy'>) {
  if (keptBy)
    return (
      <Notice tone="warn" icon={Anchor} title="It cannot move.">
        {keptBy.message}
      </Notice>
    );
  if (!leftAloneBy) return null;
  return (
    <Notice tone="plain" title="A rebalance leaves it where it is.">
      {leftAloneBy.message}
    </Notice>
  );
}

function UsePanel({ workload }: Pick<Props, 'workload'>) {
  const { id, name, tenant, cpuCores, memoryMiB, diskGiB, labels } = workload;
  return (
    <Panel title="Use" hint="As last measured, against its size">
      <Gauge label="CPU" load={cpuUseOf(workload)} unit={cores} />
      <Gauge label="Memory" load={memoryUseOf(workload)} unit={mib} />
      <Facts
        of={{
          CPU: cpuCores === null ? null : cores(cpuCores),
          Memory: memoryMiB === null ? null : mib(memoryMiB),
          Disks: diskGiB === null ? null : gib(diskGiB),
          Tenant: tenant,
          Id: id === name ? null : id,
        }}
      />
      {Object.keys(labels).length > 0 && <JsonDetails label="Labels" value={labels} />}
    </Panel>
  );
}

export function WorkloadPage() {
  const [, , clusterId = '', , id = ''] = idsIn(useLocation().pathname);
  const isTenant = useIsTenant();
  const query = useWorkloads(clusterId, { id }, { first: 1 });
  const workload = query.data?.nodes[0];
  const filter = { clusterId, workload: id };
  const decisions = <Link to={paths.history(filter)}>Its decisions</Link>;
  return (
    <Page
      title={workload?.name ?? id}
      badge={workload && <StateTag state={workload.state} />}
      lead={workload && <Whereabouts clusterId={clusterId} workload={workload} />}
      actions={isTenant && decisions}
    >
      <Loaded query={query} rows={8}>
        {() => (
          <>
            {!isTenant && <Staleness clusterId={clusterId} />}
            {workload ? (
              <Mobility {...workload} />
            ) : (
              <Notice tone="plain" title="The latest snapshot has no such workload.">
                It may have been deleted, or not have been created yet.
              </Notice>
            )}
            <div className="columns">
              {workload && (
                <Stack miw={0}>
                  <UsePanel workload={workload} />
                  <RulesPanel clusterId={clusterId} workload={workload} />
                </Stack>
              )}
              {!isTenant && (
                <Panel
                  title="History"
                  hint="What Berth has decided and done about it"
                  actions={decisions}
                >
                  <EventList filter={filter} />
                </Panel>
              )}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
