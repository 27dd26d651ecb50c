import { NativeSelect } from '@mantine/core';
import { useState } from 'react';
import type { PlaceDecision } from '../api/decisions';
import { useIsTenant } from '../api/viewer';
import { words } from '../format';
import { TablePanel } from '../ui/data-table';
import { Facts, Panel } from '../ui/page';
import { Notice } from '../ui/status';
import { Countdown } from '../ui/time';
import { Ranking } from './ranking';

export function NearestMiss({ nearestMiss }: Pick<PlaceDecision, 'nearestMiss'>) {
  return (
    nearestMiss && (
      <Notice tone="warn" title="Nearest miss.">
        {nearestMiss.message}
      </Notice>
    )
  );
}

export function Placements({ decision: { placements, nearestMiss } }: { decision: PlaceDecision }) {
  const [index, setIndex] = useState(0);
  // A tenant is given placeholders for the scores.
  const isTenant = useIsTenant();
  const placement = placements[index];
  if (!placement) return <NearestMiss nearestMiss={nearestMiss} />;
  const { reservation } = placement;
  return (
    <Panel
      title={isTenant ? 'Placement' : 'Score breakdown'}
      actions={
        placements.length > 1 && (
          <NativeSelect
            size="xs"
            aria-label="Workload to show"
            data={placements.map(({ workload, nodeName }, at) => ({
              value: String(at),
              label: `${workload} on ${nodeName}`,
            }))}
            value={index}
            onChange={({ target }) => setIndex(Number(target.value))}
          />
        )
      }
    >
      <Facts
        of={{
          Workload: placement.workload,
          'Move it from': placement.fromNodeId === placement.nodeId ? null : placement.fromNodeName,
          Node: placement.nodeName,
          Template: placement.templateId,
          Reservation: reservation ? words(reservation.status) : 'Nothing was held',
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
