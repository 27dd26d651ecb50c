import { Link } from 'react-router';
import type { Cluster, Storage } from '../api/clusters';
import { gib, plural, shorten } from '../format';
import { paths } from '../paths';
import { TablePanel } from '../ui/data-table';
import { describeLoad, Meter, sharesOf } from '../ui/meter';
import { spaceOf } from './loads';

const fullness = (storage: Storage) => sharesOf(spaceOf(storage))?.used ?? -1;

export function StoragesPanel({ cluster }: { cluster: Cluster }) {
  function reach({ shared, nodeIds }: Storage) {
    const node = shared ? undefined : cluster.nodes.find(({ id }) => id === nodeIds[0]);
    return node ? (
      <Link to={paths.node(cluster.id, node.id)}>{shorten(node.name, 40)}</Link>
    ) : (
      `Shared by ${plural(nodeIds.length, 'node')}`
    );
  }
  return (
    <TablePanel
      label="Storages"
      hint="The shared ones, and then the fullest"
      rows={[...cluster.storages].sort(
        (a, b) => Number(b.shared) - Number(a.shared) || fullness(b) - fullness(a),
      )}
      pageSize={10}
      pageParam="storagePage"
      columns={[
        { title: 'Storage', width: '25%', cell: ({ id, thin }) => `${id}${thin ? ' (thin)' : ''}` },
        {
          title: 'Space',
          width: '30%',
          cell: (one) => <Meter label={describeLoad(spaceOf(one), gib)} load={spaceOf(one)} />,
        },
        { title: 'Where', cell: reach },
      ]}
    />
  );
}
