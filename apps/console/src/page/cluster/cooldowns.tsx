import { Link } from 'react-router';
import type { Cluster, Cooldown } from '../api/clusters';
import { berth } from '../api/session';
import { useIsOperator } from '../api/viewer';
import { paths } from '../paths';
import { TablePanel } from '../ui/data-table';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { Countdown } from '../ui/time';

const SUBJECT_KEYS = ['nodeId', 'workloadId', 'poolId', 'flavorId', 'zone'] as const;

function subjectOf({ nodeName, workloadName, poolId, flavorId, zone }: Cooldown): string {
  if (nodeName !== null) return `Node ${nodeName}`;
  if (workloadName !== null) return `Workload ${workloadName}`;
  if (flavorId === null) return `Pool ${poolId}`;
  return `Flavor ${flavorId}${zone ? ` in ${zone}` : ''}, pool ${poolId}`;
}

function EndCooldown({ cluster, cooldown }: { cluster: Cluster; cooldown: Cooldown }) {
  const { nodeId, workloadId, poolId, flavorId, zone } = cooldown;
  const __args = { clusterId: cluster.id, nodeId, workloadId, poolId, flavorId, zone };
  const change = () => berth().mutate({ clearCooldowns: { __args, id: true } });
  // Ending a pool's cooldown ends its flavors' too.
  const ended = cluster.cooldowns.filter((other) =>
    SUBJECT_KEYS.every((key) => cooldown[key] === null || cooldown[key] === other[key]),
  );
  return (
    <OperatorDialog label="End now" title="End a cooldown early" size="compact-xs">
      <ChangeForm submit="End now" change={change}>
        Berth will stop avoiding:
        <ul className="rows">
          {ended.map((other, index) => (
            <li key={index}>{subjectOf(other)}</li>
          ))}
        </ul>
      </ChangeForm>
    </OperatorDialog>
  );
}

export function CooldownsPanel({ cluster }: { cluster: Cluster }) {
  const isOperator = useIsOperator();
  return (
    <TablePanel
      label="Cooldowns"
      hint="What Berth avoids for a while, after a failure or a move"
      rows={cluster.cooldowns}
      rowKey={(cooldown) => subjectOf(cooldown) + cooldown.until}
      pageSize={10}
      pageParam="page"
      columns={[
        { title: 'Avoided', cell: subjectOf },
        {
          title: 'Why',
          cell: ({ reason, decisionId }) =>
            decisionId ? <Link to={paths.decision(decisionId)}>{reason}</Link> : reason,
        },
        { title: 'Time', numeric: true, cell: ({ until }) => <Countdown until={until} /> },
        isOperator && {
          title: 'Action',
          numeric: true,
          cell: (cooldown) => <EndCooldown cluster={cluster} cooldown={cooldown} />,
        },
      ]}
    />
  );
}
