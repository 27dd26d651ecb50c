import { Button, Group, Progress } from '@mantine/core';
import { Link, useParams } from 'react-router';
import { isAtWork, useBacktest, type Backtest } from '../api/backtests';
import { useChange } from '../api/queries';
import { berth } from '../api/session';
import { useIsOperator, useViewer } from '../api/viewer';
import { number } from '../format';
import { paths } from '../paths';
import { writtenAs } from '../strategy/address';
import { Facts, JsonDetails, Page, Panel } from '../ui/page';
import { Empty, ErrorNotice, Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { Timestamp } from '../ui/time';
import { BacktestChart } from './chart';
import { Comparison } from './comparison';
import { namesOfKind } from './kinds';
import { Verdict } from './verdict';

function Running({ id, actor, done, total }: Backtest) {
  const stop = useChange(() => berth().mutate({ cancelBacktest: { __args: { id }, id: true } }));
  const isOwn = useViewer().name === actor;
  const mayStop = useIsOperator() || isOwn;
  return (
    <>
      <Group>
        <Progress flex={1} aria-label="Backtest" value={total && (100 * done) / total} />
        {number(done)} of {number(total)}
        {mayStop && (
          <Button loading={stop.isPending} onClick={() => stop.mutate()}>
            Stop
          </Button>
        )}
      </Group>
      <ErrorNotice error={stop.error} />
    </>
  );
}

function Result({ backtest }: { backtest: NonNullable<ReturnType<typeof useBacktest>['data']> }) {
  const { failure, actual, other, series } = backtest;
  if (isAtWork(backtest)) return <Running {...backtest} />;
  if (failure !== null) return <Notice tone="bad">{failure}</Notice>;
  if (!actual || !other) return <Empty title="It was stopped before it had a result" />;
  const chart = <BacktestChart series={series ?? []} />;
  return <Comparison backtest={backtest} actual={actual} other={other} chart={chart} />;
}

/** The form, filled in as it was for this backtest. */
function formOf({ clusterId, kind, strategy, options, from, to }: Backtest) {
  const period = { period: 'custom', from: from ?? '', to };
  return paths.backtests({ clusterId, kind, ...writtenAs({ name: strategy, options }), ...period });
}

export function BacktestPage() {
  const query = useBacktest(useParams().id ?? '');
  const found = query.data;
  return (
    <Page
      title={found ? `Backtest of ${found.strategy}` : 'Backtest'}
      badge={found && <Verdict backtest={found} />}
      actions={
        found && (
          <Button component={Link} to={formOf(found)}>
            Change and run again
          </Button>
        )
      }
    >
      <Loaded query={query} rows={8} empty={<Empty title="There is no such backtest" />}>
        {(backtest) => (
          <>
            <Panel title="Result">
              <Result backtest={backtest} />
            </Panel>
            <Panel title="What was tested">
              <Facts
                of={{
                  Cluster: backtest.clusterId,
                  Decisions: namesOfKind(backtest.kind).label,
                  Strategy: `${backtest.strategy} ${backtest.strategyVersion}`,
                  From: backtest.from ? <Timestamp at={backtest.from} /> : 'The start',
                  Before: <Timestamp at={backtest.to} />,
                  'Asked by': backtest.actor,
                }}
              />
              <JsonDetails label="Strategy options" value={backtest.options} />
            </Panel>
          </>
        )}
      </Loaded>
    </Page>
  );
}
