import type { StrategyInput } from '@berth/client';
import { Button, Group, NativeSelect, Progress } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { ALL, useChange, useRead } from '../api/queries';
import { berth } from '../api/session';
import { dateTime, number, plural } from '../format';
import { JsonDetails, Panel } from '../ui/page';
import { Empty, ErrorNotice, Loaded } from '../ui/states';
import { Notice, Status } from '../ui/status';
import { useSearch } from '../ui/use-search';
import { BacktestChart, BacktestTable } from './backtest-comparison';

const DAY_MS = 86_400_000;
const PERIODS = [
  { value: '1', label: 'over the last day' },
  { value: '7', label: 'over the last 7 days' },
  { value: '30', label: 'over the last 30 days' },
  { value: '', label: 'over all history' },
];

/** The backtest's id goes into the address, where `Backtest` finds it. */
export function BacktestButton(asked: { clusterId: string; strategy: StrategyInput }) {
  const [, update] = useSearch();
  const [days, setDays] = useInputState('7');
  const start = useMutation({
    mutationFn: () => {
      const from = days ? new Date(Date.now() - Number(days) * DAY_MS).toISOString() : null;
      return berth().mutate({ startBacktest: { __args: { input: { ...asked, from } }, id: true } });
    },
  });
  const onSuccess = (reply: { startBacktest: { id: string } }) =>
    update({ backtest: reply.startBacktest.id });
  return (
    <>
      <Button loading={start.isPending} onClick={() => start.mutate(undefined, { onSuccess })}>
        Backtest
      </Button>
      <NativeSelect
        size="xs"
        aria-label="Period of the backtest"
        data={PERIODS}
        value={days}
        onChange={setDays}
      />
      <ErrorNotice error={start.error} />
    </>
  );
}

const isAtWork = (status?: string) => status === 'QUEUED' || status === 'RUNNING';

export function Backtest({ id }: { id: string }) {
  const __args = { id };
  const figures = { actual: ALL, other: ALL };
  const query = useRead(
    { backtest: { __args, ...ALL, ...figures, series: { at: true, ...figures } } },
    { everyMs: (backtest) => isAtWork(backtest?.status) && 700 },
  );
  const cancel = useChange(() => berth().mutate({ cancelBacktest: { __args, id: true } }));
  const run = query.data;
  return (
    <Panel
      title="Backtest"
      hint={
        run &&
        `${run.strategy} on ${run.clusterId}, from ${run.from ? dateTime(run.from) : 'the start'} to ${dateTime(run.to)}`
      }
      actions={run && <Status of={run.status} />}
    >
      <Loaded query={query} empty={<Empty title="There is no such backtest" />}>
        {(backtest) => {
          const { status, done, total, failure, actual, other, differing, series } = backtest;
          if (isAtWork(status)) {
            return (
              <Group>
                <Progress flex={1} aria-label="Backtest" value={total && (100 * done) / total} />
                {number(done)} of {number(total)}
                <Button onClick={() => cancel.mutate()}>Stop</Button>
              </Group>
            );
          }
          if (failure !== null) return <Notice tone="bad">{failure}</Notice>;
          if (!actual || !other) return <Empty title="It ended without a result" />;
          if (!series?.length)
            return <Empty title="No placement asked for a hold in this period" />;
          return (
            <>
              <div role="status">
                It would have answered {number(differing ?? 0)} of {plural(total, 'request')}{' '}
                differently.
              </div>
              <div className="columns">
                <BacktestTable actual={actual} other={other} />
                <BacktestChart series={series} />
              </div>
              <JsonDetails label="Its options" value={backtest.options} />
            </>
          );
        }}
      </Loaded>
      <ErrorNotice error={cancel.error} />
    </Panel>
  );
}
