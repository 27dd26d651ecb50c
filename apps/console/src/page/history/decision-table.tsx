import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { actionsOf, type DecisionRow } from '../api/decisions';
import { DecisionStatus } from './decision-status';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { Tally } from '../plan/tally';
import { DataTable } from '../ui/data-table';
import { Hint } from '../ui/page';
import { Loaded, type LoadedProps } from '../ui/states';
import { Timestamp } from '../ui/time';

interface Props extends Pick<LoadedProps<DecisionRow[]>, 'query' | 'rows'> {
  label: string;
  linkTo?: (id: string) => string;
  /** The decision that the reader has come back from. */
  opened?: string | null;
  onOpen?: (id: string) => void;
  /** Shown when there are none. */
  children: ReactNode;
}

export function DecisionTable(props: Props) {
  const { label, linkTo = paths.decision, opened, onOpen, children, ...loading } = props;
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
            <Link
              to={linkTo(id)}
              className="row-link"
              data-opened={id === opened || undefined}
              onClick={() => onOpen?.(id)}
            >
              {KIND_NAMES[kind]}
              {parentId && ' fallback'}{' '}
              <Hint>
                <Timestamp at={createdAt} />
              </Hint>
            </Link>
          ),
        },
        { title: 'Answer', width: '45%', cell: ({ summary }) => summary },
        {
          title: 'Outcome',
          cell: (row) => (
            <Stack gap={4} align="flex-start">
              <DecisionStatus decision={row} />
              {actionsOf(row).some(({ status }) => status !== 'PLANNED') && (
                <Tally actions={actionsOf(row)} />
              )}
            </Stack>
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
