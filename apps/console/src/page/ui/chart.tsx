import { Group } from '@mantine/core';
import { useId } from 'react';

export const AXIS = {
  stroke: 'var(--line)',
  tick: { fill: 'var(--muted)' },
  tickLine: false,
} as const;

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { fill: 'var(--sunken)', stroke: 'var(--line)' },
  contentStyle: { background: 'var(--surface)', borderColor: 'var(--line)', borderRadius: 6 },
  itemStyle: { color: 'var(--text)', padding: 0 },
} as const;

const TEXTURES = [
  '',
  'M-2 2l4-4M0 8l8-8M6 10l4-4',
  'M1.5 2h1.5M5.500 6h1.5',
  'M4 0v8',
  'M-2 6l4 4M0 0l8 8M6-2l4 4',
  'M0 4h8',
];

/** Fills for a chart's series, each with a texture as well as a colour, and their legend. */
export function useSeries(labels: readonly string[]) {
  const id = useId();
  const fillOf = (index: number) => `url(#${id}-${index})`;
  const legend = (
    <Group gap="4px 14px" fz="xs" c="dimmed">
      {labels.map((label, index) => (
        <Group key={index} gap={5}>
          <svg width={20} height={12} aria-hidden>
            <pattern id={`${id}-${index}`} width={8} height={8} patternUnits="userSpaceOnUse">
              <rect width={8} height={8} fill={`var(--series-${index % TEXTURES.length})`} />
              <path
                // After six series the colours come again, with other textures.
                d={TEXTURES[(index + Math.floor(index / TEXTURES.length)) % TEXTURES.length]}
                stroke="var(--surface)"
                strokeOpacity={0.6}
                strokeWidth={1.25}
              />
            </pattern>
            <rect width={20} height={12} rx={2} fill={fillOf(index)} />
          </svg>
          {label}
        </Group>
      ))}
    </Group>
  );
  return { fillOf, legend };
}
