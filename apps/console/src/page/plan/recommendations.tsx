import type { Cluster, Selected } from '@berth/client';
import { Link } from 'react-router';
import { ALL } from '../api/queries';
import { paths } from '../paths';
import { ShortList } from '../ui/short-list';
import { Status } from '../ui/status';

export const SCHEDULES = {
  rebalanceSchedule: ALL,
  scaleInSchedule: ALL,
  scaleOutSchedule: ALL,
  consolidateSchedule: ALL,
  balanceStorageSchedule: ALL,
};
export type Scheduled = Selected<Cluster, typeof SCHEDULES>;

export const schedulesOf = (cluster: Scheduled) => [
  { name: 'Rebalance', ...cluster.rebalanceSchedule },
  { name: 'Scale-in', ...cluster.scaleInSchedule },
  { name: 'Scale-out', ...cluster.scaleOutSchedule },
  { name: 'Consolidation', ...cluster.consolidateSchedule },
  { name: 'Storage balancing', ...cluster.balanceStorageSchedule },
];

export function Recommendations({ cluster }: { cluster: Scheduled }) {
  const waiting = schedulesOf(cluster).flatMap(({ name, recommendationId: id }) =>
    id === null ? [] : [{ name, id }],
  );
  return (
    <ShortList title="Waiting recommendations" items={waiting}>
      {({ name, id }) => (
        <>
          <Link to={paths.plan(id)}>Review the {name.toLowerCase()}</Link>
          <Status of="PLANNED" />
        </>
      )}
    </ShortList>
  );
}
