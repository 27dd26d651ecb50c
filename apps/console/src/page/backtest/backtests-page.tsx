import { Link } from 'react-router';
import { useBacktests } from '../api/backtests';
import { useClusterChoices } from '../api/history';
import { dateTime } from '../format';
import { paths } from '../paths';
import type { Option } from '../ui/choice';
import { DataTable } from '../ui/data-table';
import { Hint, Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Timestamp } from '../ui/time';
import { useAddressForm } from '../ui/use-address-form';
import { BacktestForm, BLANK_FORM } from './backtest-form';
import { namesOfKind } from './kinds';
import { Verdict } from './verdict';

function Latest({ clusterId }: { clusterId: string }) {
  return (
    <Panel title="Latest backtests" hint={`On ${clusterId}`}>
      <Loaded
        query={useBacktests(clusterId)}
        empty={<Empty title="None has been run on this cluster" />}
      >
        {(backtests) => (
          <DataTable
            label="Backtests"
            rows={backtests}
            rowKey={({ id }) => id}
            pageSize={50}
            columns={[
              {
                title: 'Strategy',
                cell: ({ id, strategy, createdAt }) => (
                  <Link className="row-link" to={paths.backtest(id)}>
                    {strategy}{' '}
                    <Hint>
                      <Timestamp at={createdAt} />
                    </Hint>
                  </Link>
                ),
              },
              { title: 'Result', cell: (backtest) => <Verdict backtest={backtest} /> },
              {
                title: 'Tested on',
                cell: ({ kind, from, to }) => (
                  <>
                    {namesOfKind(kind).label}
                    <Hint>
                      {from ? dateTime(from) : 'The start'} to {dateTime(to)}
                    </Hint>
                  </>
                ),
              },
              { title: 'Asked by', cell: ({ actor }) => actor },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Backtests({ clusters }: { clusters: readonly Option[] }) {
  const { typed, change } = useAddressForm({ clusterId: clusters[0]!.value, ...BLANK_FORM });
  return (
    <div className="split side-left">
      <BacktestForm clusters={clusters} asked={typed} change={change} />
      <Latest clusterId={typed.clusterId} />
    </div>
  );
}

export function BacktestsPage() {
  return (
    <Page
      title="Backtests"
      lead="How another strategy would have done on a cluster's past. It changes nothing."
    >
      <Loaded
        query={useClusterChoices()}
        rows={8}
        empty={<Empty title="No cluster has a history yet" />}
      >
        {(clusters) => <Backtests clusters={clusters} />}
      </Loaded>
    </Page>
  );
}
