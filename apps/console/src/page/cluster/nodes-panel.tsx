import { Group, NativeSelect, Stack } from '@mantine/core';
import { naturalOrder, number, plural, words } from '../format';
import { usePages } from '../ui/data-table';
import { FindInput, soughtIn } from '../ui/find-input';
import { Panel, Subheading } from '../ui/page';
import { Empty } from '../ui/states';
import { oneOf, useSearch } from '../ui/use-search';
import { HeatLegend, HeatMap } from './heat-map';
import { heatOf, type Tile } from './loads';
import { describeStatus } from './node-status';

const CARDS_PER_PAGE = 36;
const CELLS_PER_PAGE = 2000;

const CONTROLS = {
  shade: ['busiest', 'cpu', 'memory', 'storage'],
  group: ['none', 'pool', 'zone', 'status'],
  sort: ['name', 'load'],
  view: ['auto', 'cards', 'compact'],
} as const;

const GROUP_OF = {
  none: () => 'Nodes',
  pool: ({ node }: Tile) => node.poolId ?? 'No pool',
  zone: ({ node }: Tile) => node.zone ?? 'No zone',
  status: ({ node }: Tile) => describeStatus(node),
};

function matches({ node }: Tile, text: string): boolean {
  const labels = Object.entries(node.labels).map(([key, value]) => `${key}=${value}`);
  return [
    node.id,
    node.name,
    describeStatus(node),
    node.poolId,
    node.zone,
    node.flavorId,
    ...labels,
  ].some((field) => field?.toLowerCase().includes(text));
}

export function NodesPanel({ tiles }: { tiles: readonly Tile[] }) {
  const [search, update] = useSearch();
  const metric = oneOf(CONTROLS.shade, search.get('shade'));
  const group = oneOf(CONTROLS.group, search.get('group'));
  const sort = oneOf(CONTROLS.sort, search.get('sort'));
  const view = oneOf(CONTROLS.view, search.get('view'));

  const groupOf = GROUP_OF[group];
  const load = (tile: Tile) => (sort === 'load' ? (heatOf(tile, metric)?.taken ?? -1) : 0);
  const found = tiles
    .filter((tile) => matches(tile, soughtIn(search)))
    .sort(
      (a, b) =>
        naturalOrder(groupOf(a), groupOf(b)) || load(b) - load(a) || naturalOrder(a.name, b.name),
    );
  const compact = view === 'auto' ? found.length > CARDS_PER_PAGE : view === 'compact';
  const { shown, pager } = usePages(found, compact ? CELLS_PER_PAGE : CARDS_PER_PAGE, 'page');

  return (
    <Panel
      title="Nodes"
      hint={`${number(found.length)} of ${plural(tiles.length, 'node')}, shaded by the share that is used or reserved`}
    >
      <Group gap="xs" align="flex-end">
        <FindInput label="Find nodes" placeholder="Name, status, pool, zone or label=value" />
        {Object.entries(CONTROLS).map(([key, choices]) => (
          <NativeSelect
            key={key}
            size="xs"
            w={104}
            label={words(key)}
            data={choices.map((value) => ({ value, label: words(value) }))}
            value={oneOf<string>(choices, search.get(key))}
            onChange={(event) => update({ [key]: event.target.value })}
          />
        ))}
      </Group>
      <HeatLegend compact={compact} />
      {found.length === 0 && (
        <Empty title={tiles.length > 0 ? 'No node matches' : 'This cluster has no nodes'} />
      )}
      {[...new Set(shown.map(groupOf))].map((name) => (
        <Stack key={name} gap={4}>
          {group !== 'none' && <Subheading>{name}</Subheading>}
          <HeatMap
            label={name}
            tiles={shown.filter((tile) => groupOf(tile) === name)}
            metric={metric}
            compact={compact}
            selectedId={search.get('node')}
            onSelect={(node) => update({ node })}
          />
        </Stack>
      ))}
      {pager}
    </Panel>
  );
}
