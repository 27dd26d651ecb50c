import { Link, useSearchParams } from 'react-router';
import { useDecisions } from '../api/decisions';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { useIsTenant } from '../api/viewer';
import { naturalOrder, number, plural, shorten } from '../format';
import { DecisionTable } from '../history/decision-table';
import { paths } from '../paths';
import { TablePanel } from '../ui/data-table';
import { Hint, Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { StateTag } from '../workload/tags';

const MOST_FOUND = 100;

interface Named {
  id: string;
  name: string;
}

/** The id is shown only where it is the reason for the match. */
function Found({ to, id, name, text }: Named & { to: string; text: string }) {
  return (
    <>
      <Link className="row-link" to={to}>
        {name}
      </Link>
      {!name.toLowerCase().includes(text.toLowerCase()) && <Hint>{id}</Hint>}
    </>
  );
}

function byName<Item extends Named>(items: readonly Item[], text: string): Item[] {
  const rankOf = ({ id, name }: Item) =>
    [id, name].some((one) => one.toLowerCase() === text.toLowerCase()) ? 0 : 1;
  return [...items].sort((a, b) => rankOf(a) - rankOf(b) || naturalOrder(a.name, b.name));
}

const tableOf = (label: string, count: number) => ({
  label,
  hint:
    count > MOST_FOUND
      ? `The first ${MOST_FOUND} of ${number(count)}. Type more to narrow them.`
      : `${number(count)} found`,
  pageSize: 10,
  pageParam: `${label.toLowerCase()}Page`,
});

function InClusters({ text }: { text: string }) {
  const isTenant = useIsTenant();
  const __args = { text, first: MOST_FOUND };
  const query = useRead(
    { search: { __args, ...ALL, nodes: ALL, workloads: ALL } },
    { wait: LONG_WAIT },
  );
  const cluster = { title: 'Cluster', cell: ({ clusterId }: { clusterId: string }) => clusterId };
  return (
    <Loaded query={query}>
      {({ unsearchedClusterIds: missed, ...found }) => (
        <>
          {missed.length > 0 && (
            <Notice
              tone="warn"
              title={`${plural(missed.length, 'cluster')} could not be searched.`}
            >
              Berth has no state of {missed.slice(0, 5).join(', ')}.
            </Notice>
          )}
          {found.clusterCount + found.nodeCount + found.workloadCount === 0 && (
            <Notice tone="plain">
              No {isTenant ? 'workload' : 'workload, node or cluster'} matches.
            </Notice>
          )}
          <TablePanel
            {...tableOf('Workloads', found.workloadCount)}
            rows={byName(found.workloads, text)}
            columns={[
              {
                title: 'Workload',
                width: '40%',
                cell: (one) => (
                  <Found {...one} text={text} to={paths.workload(one.clusterId, one.id)} />
                ),
              },
              cluster,
              { title: 'Node', cell: ({ nodeName }) => nodeName },
              { title: 'State', cell: ({ state }) => <StateTag state={state} /> },
            ]}
          />
          <TablePanel
            {...tableOf('Nodes', found.nodeCount)}
            rows={byName(found.nodes, text)}
            columns={[
              {
                title: 'Node',
                width: '40%',
                cell: (one) => (
                  <Found {...one} text={text} to={paths.node(one.clusterId, one.id)} />
                ),
              },
              cluster,
            ]}
          />
          <TablePanel
            {...tableOf('Clusters', found.clusterCount)}
            rows={found.clusterIds}
            columns={[
              {
                title: 'Cluster',
                cell: (id) => <Found text={text} id={id} name={id} to={paths.cluster(id)} />,
              },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}

function InHistory({ text }: { text: string }) {
  const query = useDecisions({ search: text }, 10);
  const more = query.hasNextPage && (
    <Link to={paths.history({ search: text })}>All that match</Link>
  );
  return (
    <Panel
      title="Decisions"
      hint="The newest, by their id or by what they are about"
      actions={more}
    >
      <DecisionTable label="Decisions" query={query} linkTo={(id) => paths.decision(id, text)}>
        <Hint>No decision matches.</Hint>
      </DecisionTable>
    </Panel>
  );
}

export function SearchPage() {
  const [search] = useSearchParams();
  const text = search.get('q')?.trim();
  return (
    <Page title={text ? `Results for “${shorten(text, 48)}”` : 'Search'}>
      {text ? (
        <>
          <InClusters text={text} />
          <InHistory text={text} />
        </>
      ) : (
        <Empty title="Nothing to search for">
          Type part of a name or an id in the box at the top.
        </Empty>
      )}
    </Page>
  );
}
