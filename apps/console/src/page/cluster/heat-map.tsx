import { Group, Text } from '@mantine/core';
import { PowerOff } from 'lucide-react';
import { memo, useState, type KeyboardEvent } from 'react';
import { plural, shorten, words } from '../format';
import { Bar, describeLoad, Meter } from '../ui/meter';
import { STATUS_LOOKS } from '../ui/status';
import { heatOf, RESOURCES, type Metric, type Tile } from './loads';
import { describeStatus, lookOf, NodeStatus } from './node-status';

/** The percentage at which each shade begins. */
const SHADES = [0, 25, 50, 75, 90];

interface TileProps {
  tile: Tile;
  metric: Metric;
  compact: boolean;
  selected: boolean;
  tabStop: boolean;
}

const NodeTile = memo(function NodeTile({ tile, metric, compact, selected, tabStop }: TileProps) {
  const { node, name, loads } = tile;
  const heat = heatOf(tile, metric);
  const taken = heat && Math.round(heat.taken * 100);
  const [tone, Icon] = lookOf(node);
  const description = [
    `${name}: ${describeStatus(node)}`,
    plural(node.liveWorkloads, 'live workload'),
    ...loads.map((load) => {
      const { label, unit } = RESOURCES[load.resource];
      return `${label}: ${describeLoad(load, unit)}`;
    }),
  ].join('.\n');
  return (
    <button
      type="button"
      className="tile"
      value={node.id}
      data-heat={taken === null ? 'unknown' : SHADES.findLastIndex((from) => taken >= from)}
      data-tone={compact && node.status !== 'READY' ? tone : undefined}
      aria-pressed={selected}
      aria-label={compact ? `${description}.\nShaded at ${taken ?? '?'}` : undefined}
      title={description}
      tabIndex={tabStop ? 0 : -1}
    >
      {compact ? (
        <>
          {node.status === 'READY' ? (taken ?? '?') : <Icon size={14} />}
          <Bar used={heat?.used} reserved={heat?.reserved} />
        </>
      ) : (
        <>
          <Text span size="sm" fw={650} lh={1.3}>
            {shorten(name, 36)}
          </Text>
          {loads.map((load) => (
            <Meter key={load.resource} label={RESOURCES[load.resource].label} load={load} />
          ))}
          <Group component="span" justify="space-between" gap={4} mih={20}>
            <span>{plural(node.liveWorkloads, 'live workload')}</span>
            {node.status !== 'READY' && <NodeStatus node={node} />}
          </Group>
        </>
      )}
    </button>
  );
});

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const tiles = [...event.currentTarget.children] as HTMLElement[];
  const index = tiles.indexOf(event.target as HTMLElement);
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(' ').length;
  const target = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index - columns,
    ArrowDown: index + columns,
    Home: 0,
    End: tiles.length - 1,
  }[event.key];
  if (target === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  tiles[target]?.focus();
}

interface Props {
  label: string;
  tiles: readonly Tile[];
  metric: Metric;
  compact: boolean;
  selectedId: string | null;
  onSelect: (nodeId: string) => void;
}

/** One tab stop, with arrow keys inside. It listens for its tiles, so they redraw only on a change. */
export function HeatMap({ label, tiles, metric, compact, selectedId, onSelect }: Props) {
  const [focusedId, setFocusedId] = useState(selectedId);
  const tabStop = tiles.find(({ node }) => node.id === focusedId) ?? tiles[0];
  const idAt = (target: EventTarget) => (target as Element).closest('button')?.value;
  return (
    <div
      className="heat-map"
      role="toolbar"
      aria-label={label}
      data-compact={compact || undefined}
      onKeyDown={moveFocus}
      onFocus={({ target }) => setFocusedId(idAt(target) ?? null)}
      onClick={({ target }) => {
        const id = idAt(target);
        if (id !== undefined) onSelect(id);
      }}
    >
      {tiles.map((tile) => (
        <NodeTile
          key={tile.node.id}
          tile={tile}
          metric={metric}
          compact={compact}
          selected={tile.node.id === selectedId}
          tabStop={tile === tabStop}
        />
      ))}
    </div>
  );
}

export function HeatLegend({ compact }: { compact: boolean }) {
  return (
    <Group gap="4px 14px" fz="xs" c="dimmed">
      {SHADES.map((from, shade) => (
        <span key={from}>
          <span className="swatch" data-heat={shade} />
          {from}%+
        </span>
      ))}
      {['used', 'reserved'].map((part) => (
        <span key={part}>
          <span className={`swatch before ${part}`} />
          {words(part)}
        </span>
      ))}
      {compact &&
        (['CORDONED', 'DRAINING', 'JOINING', 'OFFLINE'] as const).map((status) => {
          const [, Icon] = STATUS_LOOKS[status];
          return (
            <Group key={status} component="span" gap={4}>
              <Icon size={13} />
              {words(status)}
            </Group>
          );
        })}
      {compact && (
        <Group component="span" gap={4}>
          <PowerOff size={13} />
          Removed
        </Group>
      )}
      {compact && <span>? Unknown</span>}
    </Group>
  );
}
