import { Checkbox } from '@mantine/core';
import type { StoragePlan } from '../../api/decisions';
import { gib, percent } from '../../format';
import { DataTable } from '../../ui/data-table';
import { Hint, Panel } from '../../ui/page';
import { Tag } from '../../ui/status';
import {
  ROWS_PER_PAGE,
  shareOf,
  Shift,
  useAllRows,
  useComparison,
  type PictureProps,
} from './comparison';

/** Local storages of several nodes share an id. */
const keyOf = (storageId: string, nodeId: string | null | undefined) =>
  JSON.stringify([storageId, nodeId ?? null]);

export function StorageLoads(props: PictureProps<StoragePlan>) {
  const { storages, diskMoves } = props.plan;
  const { isNow, present, failure, panel } = useComparison(props);
  const measured = new Map(
    present?.storages.map((one) => [keyOf(one.id, one.shared ? null : one.nodeIds[0]), one]),
  );
  const ends = new Set(
    diskMoves.flatMap(({ fromStorageId, toStorageId, nodeId }) =>
      [fromStorageId, toStorageId].flatMap((id) => [keyOf(id, nodeId), keyOf(id, null)]),
    ),
  );
  const rows = storages.map((storage) => {
    const key = keyOf(storage.storageId, storage.nodeId);
    const now = measured.get(key);
    return { ...storage, key, after: isNow ? shareOf(now?.usedGiB, now?.totalGiB) : storage.after };
  });
  const concerned = rows.filter(({ key, before, limit }) => ends.has(key) || before > limit);
  const { all, checkbox } = useAllRows(rows.length, concerned.length);
  if (rows.length === 0) return null;
  return (
    <Panel {...panel}>
      {failure}
      {checkbox && <Checkbox {...checkbox} label="Also the storages that the plan leaves alone" />}
      <DataTable
        label="Use per storage"
        pageSize={ROWS_PER_PAGE}
        pageParam="rowsPage"
        rowKey={({ key }) => key}
        rows={(all ? rows : concerned).toSorted(
          (a, b) => Number(ends.has(b.key)) - Number(ends.has(a.key)) || b.before - a.before,
        )}
        columns={[
          {
            title: 'Storage',
            cell: ({ storageId, nodeName, totalGiB }) => (
              <div className="with-note">
                {storageId}{' '}
                <Hint>
                  {gib(totalGiB)}, {nodeName === null ? 'shared' : `on ${nodeName}`}
                </Hint>
              </div>
            ),
          },
          {
            title: 'Used',
            width: '50%',
            cell: ({ before, after, limit }) => <Shift {...{ before, after, limit }} />,
          },
          {
            title: 'Limit',
            width: 120,
            cell: ({ after, limit }) =>
              (after ?? 0) > limit + 1e-9 ? (
                <Tag tone="warn">Over {percent(limit)}</Tag>
              ) : (
                percent(limit)
              ),
          },
        ]}
      />
    </Panel>
  );
}
