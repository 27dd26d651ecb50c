import { Group } from '@mantine/core';
import { Pause, Play } from 'lucide-react';
import { Link, useSearchParams } from 'react-router';
import { Health, NoClusters } from '../cluster/health';
import { cpuOf, memoryOf } from '../cluster/loads';
import { cores, mib, number, plural } from '../format';
import { paths } from '../paths';
import { DataTable, type Column } from '../ui/data-table';
import { FindInput, soughtIn } from '../ui/find-input';
import { Meter } from '../ui/meter';
import { Hint, Page, Panel } from '../ui/page';
import { Empty, ErrorNotice, Loaded } from '../ui/states';
import { Tag } from '../ui/status';
import { useFleet, type Checked } from './use-fleet';

const traitsOf = ({ cluster }: Checked) => [
  cluster.connector,
  ...Object.entries(cluster.labels).map((label) => label.join('=')),
];

function Standing({ cluster, findings }: Checked) {
  const running = cluster.totals?.unfinishedActions ?? 0;
  return (
    <Group gap={4}>
      <Health cluster={cluster} findings={findings} />
      {running > 0 && (
        <Tag tone="busy" icon={Play}>
          {plural(running, 'step')} under way
        </Tag>
      )}
      {cluster.paused && (
        <Tag tone="warn" icon={Pause}>
          Paused
        </Tag>
      )}
    </Group>
  );
}

const COLUMNS: Column<Checked>[] = [
  {
    title: 'Cluster',
    width: '26%',
    cell: (row) => (
      <>
        <Link className="row-link" to={paths.cluster(row.cluster.id)}>
          {row.cluster.id}
        </Link>
        <Hint>{traitsOf(row).join(' · ')}</Hint>
      </>
    ),
  },
  { title: 'Health', cell: Standing },
  {
    title: 'Nodes ready',
    numeric: true,
    cell: ({ cluster: { totals } }) =>
      totals && `${number(totals.readyNodes)} of ${number(totals.nodes)}`,
  },
  {
    title: 'Live workloads',
    numeric: true,
    cell: ({ cluster: { totals } }) => totals && number(totals.liveWorkloads),
  },
  {
    title: 'CPU',
    width: '17%',
    cell: ({ cluster: { totals } }) =>
      totals && <Meter label={cores(totals.cpuCores)} load={cpuOf(totals)} />,
  },
  {
    title: 'Memory',
    width: '17%',
    cell: ({ cluster: { totals } }) =>
      totals && <Meter label={mib(totals.memoryMiB)} load={memoryOf(totals)} />,
  },
];

export function ClustersPage() {
  const [search] = useSearchParams();
  const { clusters, findings, checked, size } = useFleet();
  const rows = checked.filter((row) =>
    [row.cluster.id, ...traitsOf(row)].some((text) =>
      text.toLowerCase().includes(soughtIn(search)),
    ),
  );
  return (
    <Page title="Clusters" lead={size}>
      <Loaded query={clusters} rows={8} empty={<NoClusters />}>
        {() => (
          <Panel title="In use" hint="Those that need attention come first">
            <Group>
              <FindInput aria-label="Find clusters" placeholder="Name, connector or label=value" />
            </Group>
            {!findings.data && <ErrorNotice error={findings.error} retry={findings.refetch} />}
            {rows.length === 0 ? (
              <Empty title="No cluster matches" />
            ) : (
              <DataTable
                label="Clusters"
                rows={rows}
                rowKey={({ cluster }) => cluster.id}
                pageSize={25}
                pageParam="page"
                columns={COLUMNS}
              />
            )}
          </Panel>
        )}
      </Loaded>
    </Page>
  );
}
