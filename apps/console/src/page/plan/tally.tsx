import { Group } from '@mantine/core';
import type { Action } from '../api/decisions';
import { number, words } from '../format';
import { STATUS_LOOKS, Tag } from '../ui/status';
import { tally } from './describe';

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
