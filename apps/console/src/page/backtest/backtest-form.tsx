import { Button, Stack } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { useChange } from '../api/queries';
import { berth } from '../api/session';
import { paths } from '../paths';
import { strategyOf, writtenAs } from '../strategy/address';
import { StrategyPicker } from '../strategy/strategy-picker';
import { Choice, type Option } from '../ui/choice';
import { Form, type Typed } from '../ui/form';
import { Panel } from '../ui/page';
import { periodIn, typedPeriod } from '../ui/period';
import { PeriodFields } from '../ui/period-fields';
import { ErrorNotice } from '../ui/states';
import { BACKTEST_KINDS, isBacktestKind } from './kinds';

const DAY_MS = 86_400_000;
const PERIODS = [
  { value: '1', label: 'The last day' },
  { value: '7', label: 'The last 7 days' },
  { value: '30', label: 'The last 30 days' },
  { value: 'all', label: 'All history' },
  { value: 'custom', label: 'Between two dates' },
];

export const BLANK_FORM = {
  kind: 'PLACE',
  strategy: '',
  options: '',
  period: '7',
  from: '',
  to: '',
};
type Asked = typeof BLANK_FORM & { clusterId: string };

function endsOf({ period, from, to }: Asked) {
  if (period === 'custom') return { from: from || null, to: to || null };
  const days = Number(period);
  return { from: days > 0 ? new Date(Date.now() - days * DAY_MS).toISOString() : null };
}

interface Props {
  clusters: readonly Option[];
  asked: Asked;
  change: (changes: Partial<Asked>) => void;
}

/** Dates are kept as they are typed, since one that is half typed is no instant yet. */
function Dates({ asked, change }: Omit<Props, 'clusters'>) {
  const [typed, setTyped] = useState(typedPeriod(asked));
  function type(changes: Typed) {
    const next = { ...typed, ...changes };
    const { from = '', to = '' } = periodIn(next);
    setTyped(next);
    change({ from, to });
  }
  return <PeriodFields typed={typed} onChange={type} />;
}

export function BacktestForm({ clusters, asked, change }: Props) {
  const navigate = useNavigate();
  const { clusterId } = asked;
  const kind = isBacktestKind(asked.kind) ? asked.kind : 'PLACE';
  const strategy = strategyOf(asked);
  const start = useChange(async () => {
    const input = { clusterId, kind, strategy: strategy!, ...endsOf(asked) };
    return (await berth().mutate({ startBacktest: { __args: { input }, id: true } })).startBacktest;
  });
  const onSuccess = ({ id }: { id: string }) => void navigate(paths.backtest(id));
  return (
    <Panel title="New backtest">
      <Form onSubmit={() => start.mutate(undefined, { onSuccess })}>
        <Stack gap="sm">
          <Choice
            label="Cluster"
            options={clusters}
            value={clusterId}
            onChange={(id) => change({ clusterId: id })}
          />
          <Choice
            label="Decisions to ask again"
            options={Object.entries(BACKTEST_KINDS).map(([value, { label }]) => ({ value, label }))}
            value={kind}
            onChange={(next) => change({ kind: next, ...writtenAs(undefined) })}
          />
          <Choice
            label="Period"
            options={PERIODS}
            value={asked.period}
            onChange={(period) => change({ period })}
          />
          {asked.period === 'custom' && <Dates asked={asked} change={change} />}
          <StrategyPicker
            kind={kind}
            noneLabel="Choose one"
            value={strategy}
            onChange={(next) => change(writtenAs(next))}
          />
          <ErrorNotice error={start.error} />
          <Button
            size="sm"
            variant="filled"
            type="submit"
            disabled={!strategy}
            loading={start.isPending}
          >
            Start the backtest
          </Button>
        </Stack>
      </Form>
    </Panel>
  );
}
