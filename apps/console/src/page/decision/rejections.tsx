import type { Decision } from '../api/decisions';
import { number, words } from '../format';
import { TablePanel } from '../ui/data-table';

export function Rejections({ rejections }: Pick<Decision, 'rejections'>) {
  const severalWorkloads = new Set(rejections.map(({ workload }) => workload)).size > 1;
  return (
    <TablePanel
      label="Rejections"
      hint="What was passed over, by the first rule that it failed"
      rows={rejections}
      pageSize={10}
      columns={[
        severalWorkloads && { title: 'Workload', cell: ({ workload }) => workload },
        { title: 'Rule', cell: ({ code }) => words(code) },
        { title: 'Count', numeric: true, cell: ({ count }) => number(count) },
        { title: 'Why', cell: ({ message }) => message },
        { title: 'Such as', cell: ({ exampleNames }) => exampleNames.join(', ') },
      ]}
    />
  );
}
