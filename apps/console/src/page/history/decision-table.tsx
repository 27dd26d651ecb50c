import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { actionsOf, type DecisionRow } from '../api/decisions';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { Tally } from '../plan/tally';
import { DataTable } from '../ui/data-table';
import { Hint } from '../ui/page';
import { Loaded, type LoadedProps } from '../ui/states';
import { Status } from '../ui/status';
import { Timestamp } from '../ui/time';

interface Props extends Pick<LoadedProps<DecisionRow[]>, 'query' | 'rows'> {
  label: string;
  linkTo?: (id: string) => string;
  /** Shown when there are none. */
  children: ReactNode;
}

export function DecisionTable({ label, linkTo = paths.decision, children, ...loading }: Props) {
  const table = (rows: DecisionRow[]) => (
    <DataTable
      label={label}
      rows={rows}
      rowKey={({ id }) => id}
      pageSize={rows.length}
      columns={[
        {
          title: 'Decision',
          cell: ({ id, kind, parentId, createdAt }) => (
            <Link to={linkTo(id)} className="row-link">
              {KIND_NAMES[kind]}
              {parentId && ' fallback'}{' '}
              <Hint>
                <Timestamp at={createdAt} />
              </Hint>
            </Link>
          ),
        },
        {
          title: 'Cluster',
          cell: ({ clusterId, strategy }) => (
            <div>
              {clusterId}
              <Hint>{strategy}</Hint>
            </div>
          ),
        },
        { title: 'Answer', width: '50%', cell: ({ summary }) => summary },
        {
          title: 'Outcome',
          cell: (row) => (
            <Stack gap={4} align="flex-start">
              {(row.outcome !== 'DECIDED' || row.kind === 'PLACE') && <Status of={row.outcome} />}
              {row.kind !== 'PLACE' && <Tally actions={actionsOf(row)} />}
            </Stack>
          ),
        },
        {
          title: 'Asked by',
          cell: ({ actor, tenant }) => (
            <>
              {actor}
              {tenant && <Hint>for {tenant}</Hint>}
            </>
          ),
        },
      ]}
    />
  );
  return (
    <Loaded {...loading} empty={children}>
      {table}
    </Loaded>
  );
}
