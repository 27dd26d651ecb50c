import type { Decision } from '../api/decisions';
import { number, words } from '../format';
import { DataTable } from '../ui/data-table';
import { Panel } from '../ui/page';

export function Rejections({ rejections }: Pick<Decision, 'rejections'>) {
  if (rejections.length === 0) return null;
  const severalWorkloads = new Set(rejections.map(({ workload }) => workload)).size > 1;
  return (
    <Panel title="Rejections" hint="What was passed over, by the first rule that it failed">
      <DataTable
        label="Rejections"
        rows={rejections}
        pageSize={10}
        columns={[
          severalWorkloads && { title: 'Workload', cell: ({ workload }) => workload },
          { title: 'Rule', cell: ({ code }) => <span className="nowrap">{words(code)}</span> },
          { title: 'Count', numeric: true, cell: ({ count }) => number(count) },
          { title: 'Why', cell: ({ message }) => message },
          { title: 'Such as', cell: ({ exampleIds }) => exampleIds.join(', ') },
        ]}
      />
    </Panel>
  );
}
