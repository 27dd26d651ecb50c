import { Link, useSearchParams } from 'react-router';
import type { PlaceDecision } from '../api/decisions';
import { useIsTenant } from '../api/viewer';
import { plural, words } from '../format';
import { TablePanel } from '../ui/data-table';
import { Facts, Panel } from '../ui/page';
import { Notice, Tag } from '../ui/status';
import { Countdown } from '../ui/time';
import { askedIn, describeSize, positionOf, type Asked } from './batch';
import { Ranking } from './ranking';

type Placement = PlaceDecision['placements'][number];

export function NearestMiss({ nearestMiss }: Pick<PlaceDecision, 'nearestMiss'>) {
  return (
    nearestMiss && (
      <Notice tone="warn" title="Nearest miss.">
        {nearestMiss.message}
      </Notice>
    )
  );
}

function Placed({ asked, placement }: { asked: Asked; placement: Placement }) {
  // A tenant is given placeholders for the scores.
  const isTenant = useIsTenant();
  const { reservation } = placement;
  return (
    <Panel title={isTenant ? 'Placement' : 'Score breakdown'}>
      <Facts
        of={{
          Workload: placement.workload,
          Size: describeSize(asked),
          'Move it from': placement.fromNodeId === placement.nodeId ? null : placement.fromNodeName,
          Node: placement.nodeName,
          Template: placement.templateId,
          Reservation: reservation ? words(reservation.status) : 'Nothing is held',
          Hold:
            reservation?.status === 'HELD' && reservation.expiresAt ? (
              <Countdown until={reservation.expiresAt} />
            ) : null,
          'Backend id': reservation?.workloadId,
        }}
      />
      {reservation?.overbooked && (
        <Notice tone="warn" title="Overbooked.">
          It was confirmed after it had expired, and its room had been given away.
        </Notice>
      )}
      {!isTenant && <Ranking placement={placement} />}
    </Panel>
  );
}

/** What was asked for, and the scores of the workload that the address names. */
export function Placements({ decision }: { decision: PlaceDecision }) {
  const [search] = useSearchParams();
  const { placements, request } = decision;
  const asked = askedIn(request);
  const shown = positionOf(
    placements.map(({ workload, reservation, nodeName, nodeId }, at) => [
      workload,
      reservation?.workloadId ?? asked[at]?.existingId,
      nodeName,
      nodeId,
    ]),
    search.get('show') ?? search.get('workload') ?? '',
  );
  const placement = placements[shown];
  const linkTo = (show: string) =>
    `?${new URLSearchParams({ ...Object.fromEntries(search), show }).toString()}`;
  const nameOf = ({ name }: Asked, at: number) => {
    if (!placement) return name;
    return (
      <>
        <Link replace to={linkTo(name)} onClick={() => scrollTo(0, 0)}>
          {name}
        </Link>{' '}
        {at === shown && <Tag tone="plain">Shown above</Tag>}
      </>
    );
  };
  return (
    <>
      {(request as { reserve?: boolean }).reserve === false && (
        <Notice tone="plain" title="Only a question.">
          It asked what would happen, so nothing was placed or held.
        </Notice>
      )}
      <NearestMiss nearestMiss={decision.nearestMiss} />
      {placement && <Placed asked={asked[shown]!} placement={placement} />}
      {placements.length !== 1 && (
        <TablePanel<Asked>
          label="Workloads"
          hint={`It asked for ${plural(asked.length, 'workload')}`}
          rows={asked}
          pageSize={10}
          pageParam="workloadPage"
          columns={[
            { title: 'Workload', cell: nameOf },
            { title: 'Size', cell: describeSize },
            placement !== undefined && { title: 'Node', cell: (_, at) => placements[at]?.nodeName },
          ]}
        />
      )}
    </>
  );
}

export function OtherClusters({ decision: { otherClusters } }: { decision: PlaceDecision }) {
  return (
    <TablePanel
      label="Other clusters"
      hint="They matched the selector, and were not chosen"
      rows={otherClusters}
      columns={[
        { title: 'Cluster', cell: ({ clusterId }) => clusterId },
        { title: 'Verdict', cell: ({ code }) => words(code) },
        { title: 'Why', cell: ({ message }) => message },
      ]}
    />
  );
}
