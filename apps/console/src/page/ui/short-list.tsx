import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { number } from '../format';
import { Hint, Subheading } from './page';

interface Props<Item> {
  title: string;
  items: readonly Item[];
  limit?: number;
  /** Where the rest is. */
  more?: string;
  children: (item: Item) => ReactNode;
}

export function ShortList<Item>({ title, items, limit = Infinity, more, children }: Props<Item>) {
  const rest = `${number(items.length - limit)} more`;
  return (
    <div className="short-list">
      <Group justify="space-between">
        <Subheading>{title}</Subheading>
        <Hint>{items.length > 0 ? number(items.length) : 'None'}</Hint>
      </Group>
      {items.length > 0 && (
        <ul className="rows">
          {items.slice(0, limit).map((item, index) => (
            <li key={index}>{children(item)}</li>
          ))}
          {items.length > limit && <li>{more ? <Link to={more}>{rest}</Link> : rest}</li>}
        </ul>
      )}
    </div>
  );
}
