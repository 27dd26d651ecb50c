import { Group } from '@mantine/core';
import type { Action } from '../api/decisions';
import { ACTION_LOOKS, Status } from '../ui/status';

export function Tally({ actions }: { actions: readonly Pick<Action, 'status'>[] }) {
  return (
    <Group gap={4}>
      {(Object.keys(ACTION_LOOKS) as Action['status'][]).map((status) => {
        const { length } = actions.filter((action) => action.status === status);
        return length > 0 && <Status key={status} of={status} count={length} />;
      })}
    </Group>
  );
}
