import { Group } from '@mantine/core';
import type { Action } from '../api/decisions';
import { number, words } from '../format';
import { STATUS_LOOKS, Tag } from '../ui/status';

/** What needs someone comes first. */
const PRECEDENCE = [
  'AWAITING_CLIENT',
  'RUNNING',
  'QUEUED',
  'FAILED',
  'CANCELLED',
  'SUCCEEDED',
  'PLANNED',
] as const;

function tally(actions: readonly Pick<Action, 'status'>[]) {
  return PRECEDENCE.map((status) => ({
    status,
    count: actions.filter((action) => action.status === status).length,
  })).filter(({ count }) => count > 0);
}

export function Tally({ actions }: { actions: readonly Pick<Action, 'status'>[] }) {
  return (
    <Group gap={4}>
      {tally(actions).map(({ status, count }) => {
        const [tone, icon] = STATUS_LOOKS[status];
        return (
          <Tag key={status} tone={tone} icon={icon}>
            {number(count)} {words(status).toLowerCase()}
          </Tag>
        );
      })}
    </Group>
  );
}
