import { Checkbox } from '@mantine/core';
import type { MigrationPlan } from '../../api/decisions';
import { naturalOrder, number } from '../../format';
import { DataTable } from '../../ui/data-table';
import { Hint, Panel } from '../../ui/page';
import { NodeLink } from '../node-link';
import {
  ROWS_PER_PAGE,
  shareOf,
  Shift,
  useAllRows,
  useComparison,
  type PictureProps,
} from './comparison';
import { LoadProfile } from './load-profile';

function countBy(moves: MigrationPlan['migrations'], end: 'fromNodeId' | 'toNodeId') {
  const counts = new Map<string, number>();
  for (const move of moves) counts.set(move[end], (counts.get(move[end]) ?? 0) + 1);
  return (nodeId: string) => counts.get(nodeId) ?? 0;
}

export function NodeLoads(props: PictureProps<MigrationPlan>) {
  const { nodes, migrations, clusterId } = props.plan;
  const { isNow, present, failure, panel } = useComparison(props);
  const measured = new Map(present?.nodes.map((node) => [node.id, node]));
  const [plannedOut, plannedIn] = [
    countBy(migrations, 'fromNodeId'),
    countBy(migrations, 'toNodeId'),
  ];
  const counted = migrations.filter(({ status }) => !isNow || status === 'SUCCEEDED');
  const [left, came] = [countBy(counted, 'fromNodeId'), countBy(counted, 'toNodeId')];

  const rows = nodes.map((node) => {
    const now = measured.get(node.nodeId);
    return {
      ...node,
      cpu: isNow ? shareOf(now?.usedCpuCores, now?.cpuCores) : node.cpuAfter,
      memory: isNow ? shareOf(now?.usedMemoryMiB, now?.memoryMiB) : node.memoryAfter,
      moves: plannedOut(node.nodeId) + plannedIn(node.nodeId),
    };
  });
  const touched = rows.filter(({ moves }) => moves > 0);
  const { all, checkbox } = useAllRows(rows.length, touched.length);
  const isLong = rows.length > ROWS_PER_PAGE;
  if (rows.length === 0) return null;
  return (
    <Panel {...panel}>
      {failure}
      {isLong && (
        <LoadProfile
          before={rows.map((row) => Math.max(row.cpuBefore, row.memoryBefore))}
          after={rows.flatMap(({ cpu, memory }) =>
            cpu === null || memory === null ? [] : Math.max(cpu, memory),
          )}
        />
      )}
      {checkbox && <Checkbox {...checkbox} label="Also the nodes that the plan leaves alone" />}
      <DataTable
        label="Load per node"
        pageSize={ROWS_PER_PAGE}
        pageParam="rowsPage"
        rowKey={({ nodeId }) => nodeId}
        rows={(all ? rows : touched).sort(
          (a, b) => (isLong ? b.moves - a.moves : 0) || naturalOrder(a.nodeName, b.nodeName),
        )}
        columns={[
          {
            title: 'Node',
            cell: (node) => {
              const flows = Object.entries({ out: left(node.nodeId), in: came(node.nodeId) });
              const moves = flows.flatMap(([way, count]) =>
                count ? `${number(count)} ${way}` : [],
              );
              return (
                <div className="with-note">
                  <NodeLink clusterId={clusterId} {...node} /> <Hint>{moves.join(', ')}</Hint>
                </div>
              );
            },
          },
          {
            title: 'CPU',
            width: '36%',
            cell: (row) => <Shift before={row.cpuBefore} after={row.cpu} />,
          },
          {
            title: 'Memory',
            width: '36%',
            cell: (row) => <Shift before={row.memoryBefore} after={row.memory} />,
          },
        ]}
      />
    </Panel>
  );
}
