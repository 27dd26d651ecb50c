import { Group, Pagination, Table } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { number } from '../format';
import { Hint, Panel } from './page';
import { useSearch } from './use-search';

export interface Column<Row> {
  title: string;
  cell: (row: Row, index: number) => ReactNode;
  numeric?: boolean;
  width?: number | string;
}

/** One page of a list, and the control that turns it. With a `param`, the address keeps the page. */
export function usePages<Row>(rows: readonly Row[], pageSize: number, param?: string) {
  const [search, update] = useSearch();
  const [kept, keep] = useState(1);
  const wanted = param ? Math.max(1, parseInt(search.get(param) ?? '') || 1) : kept;
  const setWanted = (page: number) => (param ? update({ [param]: String(page) }) : keep(page));
  const total = Math.max(1, Math.ceil(rows.length / pageSize));
  const page = Math.min(wanted, total);
  const start = (page - 1) * pageSize;
  const shown = rows.slice(start, start + pageSize);
  const pager = total > 1 && (
    <Group justify="space-between" mt="xs">
      <Hint>
        {number(start + 1)} to {number(start + shown.length)} of {number(rows.length)}
      </Hint>
      <Pagination
        size="sm"
        total={total}
        value={page}
        onChange={setWanted}
        getControlProps={(control) => ({ 'aria-label': `Go to the ${control} page` })}
      />
    </Group>
  );
  return { shown, start, pager };
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** One that is false is left out. */
  columns: readonly (Column<Row> | false)[];
  rowKey?: (row: Row) => string;
  pageSize?: number;
  /** The name under which the address keeps the page. */
  pageParam?: string;
}

export function DataTable<Row>(props: Props<Row>) {
  const { label, rows, columns, rowKey, pageSize = 20, pageParam } = props;
  const { shown, start, pager } = usePages(rows, pageSize, pageParam);
  const present = columns.filter((column) => column !== false);
  // A label and a few figures fit on a phone. Any other row becomes a card there.
  const stacks = present.length > 4 || present.filter(({ numeric }) => !numeric).length > 1;
  return (
    <div>
      <div
        className="table-frame"
        data-stacks={stacks || undefined}
        tabIndex={0}
        role="group"
        aria-label={label}
      >
        <Table aria-label={label} fz="sm" verticalSpacing={6} borderColor="var(--line)">
          <Table.Thead>
            <Table.Tr>
              {present.map(({ title, numeric, width }) => (
                <Table.Th key={title} scope="col" w={width} data-numeric={numeric}>
                  {title}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((row, index) => (
              <Table.Tr key={rowKey?.(row) ?? start + index}>
                {present.map(({ title, numeric, width, cell }) => (
                  <Table.Td
                    key={title}
                    data-title={title}
                    data-numeric={numeric}
                    data-narrow={typeof width === 'number' || undefined}
                  >
                    {cell(row, start + index)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {pager}
    </div>
  );
}

export type TablePanelProps<Row> = Props<Row> & { hint: string };

/** A panel that holds one table, and is left out when that has no rows. */
export function TablePanel<Row>({ hint, ...table }: TablePanelProps<Row>) {
  if (table.rows.length === 0) return null;
  return (
    <Panel title={table.label} hint={hint}>
      <DataTable {...table} />
    </Panel>
  );
}
