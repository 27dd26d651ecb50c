import { Button, Checkbox, Group, Select } from '@mantine/core';
import { Link } from 'react-router';
import type { Cluster } from '../api/clusters';
import { useWorkloads, type Workload } from '../api/workloads';
import { cores, mib, number, plural, shorten } from '../format';
import { paths } from '../paths';
import { DataTable, TablePanel, type Column } from '../ui/data-table';
import { FindInput, soughtIn } from '../ui/find-input';
import { Meter } from '../ui/meter';
import { Hint, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { useSearch } from '../ui/use-search';
import { cpuUseOf, memoryUseOf, WorkloadTags } from '../workload/tags';
import { sizeOf } from './pools';

const PAGE_SIZE = 25;

const columnsFor = (clusterId: string): Column<Workload>[] => [
  {
    title: 'Workload',
    width: '30%',
    cell: (workload) => (
      <>
        <Link className="row-link" to={paths.workload(clusterId, workload.id)}>
          {workload.name}
        </Link>{' '}
        <WorkloadTags workload={workload} />
        {workload.tenant && <Hint>of {workload.tenant}</Hint>}
      </>
    ),
  },
  {
    title: 'Node',
    cell: ({ nodeId, nodeName }) => (
      <Link to={paths.node(clusterId, nodeId)}>{shorten(nodeName, 40)}</Link>
    ),
  },
  {
    title: 'CPU in use',
    width: '15%',
    cell: (one) =>
      one.cpuCores !== null && <Meter label={cores(one.cpuCores)} load={cpuUseOf(one)} />,
  },
  {
    title: 'Memory in use',
    width: '15%',
    cell: (one) =>
      one.memoryMiB !== null && <Meter label={mib(one.memoryMiB)} load={memoryUseOf(one)} />,
  },
  {
    title: 'Rules',
    width: '22%',
    cell: ({ rules }) =>
      rules
        .filter(({ kind }) => kind !== 'TOLERATION' && kind !== 'EXCLUDED_NODES')
        .map(({ description }) => description)
        .join('; '),
  },
];

function Filters({ cluster }: { cluster: Cluster }) {
  const [search, update] = useSearch();
  return (
    <Group gap="xs" align="flex-end">
      <FindInput label="Find workloads" placeholder="Part of a name or an id" />
      <Select
        size="xs"
        label="On the node"
        placeholder="Any"
        searchable
        clearable
        limit={50}
        clearButtonProps={{ 'aria-label': 'Any node' }}
        nothingFoundMessage="No node matches"
        data={cluster.nodes.map(({ id, name }) => ({ value: id, label: name }))}
        value={search.get('node')}
        onChange={(node) => update({ node: node ?? undefined, after: undefined })}
      />
      <Checkbox
        size="xs"
        mb={7}
        label="Only with rules"
        checked={search.has('ruled')}
        onChange={({ target }) => update({ ruled: target.checked ? 'true' : '', after: undefined })}
      />
    </Group>
  );
}

export function WorkloadsTab({ cluster }: { cluster: Cluster }) {
  const [search, turn] = useSearch({ replace: false });
  const after = search.get('after');
  const filter = {
    search: soughtIn(search) || null,
    nodeId: search.get('node'),
    hasRules: search.has('ruled') || null,
  };
  const query = useWorkloads(cluster.id, filter, { first: PAGE_SIZE, after });
  return (
    <>
      <TablePanel
        label="Pending workloads"
        hint={`${number(cluster.pending.length)} waiting for a node`}
        rows={cluster.pending}
        pageSize={5}
        pageParam="pendingPage"
        columns={[
          { title: 'Workload', width: '38%', cell: ({ name }) => name },
          { title: 'Asks for', cell: sizeOf },
        ]}
      />
      <Panel
        title="Workloads"
        hint={
          query.isPlaceholderData
            ? 'Looking…'
            : query.data && plural(query.data.totalCount, 'workload')
        }
      >
        <Filters cluster={cluster} />
        <Loaded query={query} rows={8}>
          {({ nodes, pageInfo: { hasNextPage, endCursor } }) => (
            <>
              {nodes.length === 0 ? (
                <Empty title="No workload matches" />
              ) : (
                <DataTable
                  label="Workloads"
                  rows={nodes}
                  rowKey={({ id }) => id}
                  pageSize={PAGE_SIZE}
                  columns={columnsFor(cluster.id)}
                />
              )}
              <Group gap="xs" justify="flex-end">
                {after && <Button onClick={() => turn({ after: undefined })}>First page</Button>}
                {hasNextPage && (
                  <Button onClick={() => turn({ after: endCursor! })}>Next page</Button>
                )}
              </Group>
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
