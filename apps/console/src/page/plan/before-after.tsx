import { Checkbox, Group, Stack } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { MigrationPlan } from '../api/decisions';
import { naturalOrder, number, percent, score } from '../format';
import { DataTable } from '../ui/data-table';
import { Bar } from '../ui/meter';
import { Facts, Panel } from '../ui/page';

const PAGE_SIZE = 12;

function Shift({ before, after }: { before: number; after: number }) {
  return (
    <Group gap="sm" wrap="nowrap">
      <span className="shift">
        {percent(before)} → <strong>{percent(after)}</strong>
      </span>
      <Stack gap={2} flex={1} miw={60}>
        <Bar used={before} className="before" />
        <Bar used={after} />
      </Stack>
    </Group>
  );
}

export function BeforeAfter({ plan }: { plan: MigrationPlan }) {
  const { before, after, nodes, migrations, objectiveValue: own, peak } = plan;
  const touched = new Set(migrations.flatMap(({ fromNodeId, toNodeId }) => [fromNodeId, toNodeId]));
  const [all, setAll] = useInputState(nodes.length <= PAGE_SIZE || touched.size === 0);
  const shift = (figure: keyof Omit<typeof before, '__typename'>) =>
    `${score(before[figure])} → ${score(after[figure])}`;
  const moves = (end: 'fromNodeId' | 'toNodeId', nodeId: string) =>
    migrations.filter((move) => move[end] === nodeId).length;
  return (
    <Panel
      title="Before and after"
      hint="The upper bar is before the plan, and the lower after every move"
      actions={
        <Checkbox size="xs" label="Also nodes that do not change" checked={all} onChange={setAll} />
      }
    >
      <Facts
        of={{
          ...(peak && {
            'Highest load': `${percent(peak.before.load)} → ${percent(peak.after.load)}`,
          }),
          ...(typeof peak?.lowerBound === 'number' && {
            'No plan gets below': percent(peak.lowerBound),
          }),
          ...(!peak &&
            own.name !== 'imbalance' && {
              [`Objective: ${own.name}`]: `${number(own.before)} → ${number(own.after)}`,
            }),
          Imbalance: shift(plan.objective === 'BLENDED' ? 'blended' : 'perResource'),
          'CPU imbalance': shift('cpu'),
          'Memory imbalance': shift('memory'),
        }}
      />
      <DataTable
        label="Load per node"
        pageSize={PAGE_SIZE}
        rows={nodes
          .filter(({ nodeId }) => all || touched.has(nodeId))
          .sort((a, b) => naturalOrder(a.nodeName, b.nodeName))}
        columns={[
          { title: 'Node', cell: ({ nodeName }) => nodeName },
          { title: 'Out', numeric: true, cell: ({ nodeId }) => moves('fromNodeId', nodeId) },
          { title: 'In', numeric: true, cell: ({ nodeId }) => moves('toNodeId', nodeId) },
          {
            title: 'CPU',
            width: '36%',
            cell: (node) => <Shift before={node.cpuBefore} after={node.cpuAfter} />,
          },
          {
            title: 'Memory',
            width: '36%',
            cell: (node) => <Shift before={node.memoryBefore} after={node.memoryAfter} />,
          },
        ]}
      />
    </Panel>
  );
}
