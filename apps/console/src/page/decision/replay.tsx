import type { StrategyInput } from '@berth/client';
import { Button, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { actionsOf, DECISION, type Decision } from '../api/decisions';
import { ALL } from '../api/queries';
import { berth, LONG_WAIT } from '../api/session';
import { describeAction } from '../plan/describe';
import { StrategyPicker } from '../strategy/strategy-picker';
import { DataTable } from '../ui/data-table';
import { Panel } from '../ui/page';
import { ErrorNotice } from '../ui/states';
import { Notice } from '../ui/status';
import { BacktestButton } from './backtest';

function choicesOf(decision: Decision): string[] {
  return decision.__typename === 'PlaceDecision'
    ? decision.placements.map(({ workload, nodeName, disks }) => {
        const storages = [...new Set(disks.flatMap(({ storageId }) => storageId ?? []))];
        return `${workload} on ${nodeName}${storages.length > 0 ? ` (${storages.join(', ')})` : ''}`;
      })
    : actionsOf(decision).map(describeAction);
}

function SideBySide({ original, again }: { original: Decision; again: Decision }) {
  const [was, is] = [choicesOf(original), choicesOf(again)];
  const rows = Array.from({ length: Math.max(was.length, is.length) }, (_, index) => index);
  if (rows.length === 0) return null;
  return (
    <DataTable
      label="The original and the replay"
      rows={rows}
      pageSize={10}
      columns={[
        { title: `Original (${original.strategy})`, cell: (row) => was[row] ?? 'Nothing' },
        { title: `Replay (${again.strategy})`, cell: (row) => is[row] ?? 'Nothing' },
        {
          title: 'Match',
          cell: (row) => (was[row] === is[row] ? 'Same' : <strong>Differs</strong>),
        },
      ]}
    />
  );
}

export function Replay({ decision }: { decision: Decision }) {
  const [strategy, setStrategy] = useState<StrategyInput>();
  const own = { name: decision.strategy, options: decision.options };
  const replay = useMutation({
    mutationFn: async () => {
      const __args = { decisionId: decision.id, strategy };
      return (await berth().query({ replay: { __args, ...ALL, decision: DECISION } }, LONG_WAIT))
        .replay;
    },
  });
  const result = replay.data;
  return (
    <Panel title="Replay" hint="Runs it again on its stored inputs, and changes nothing">
      <div className="columns">
        <StrategyPicker
          kind={decision.kind}
          noneLabel="Its own"
          usual={own}
          value={strategy}
          onChange={(next) => {
            setStrategy(next);
            replay.reset();
          }}
        />
        <Stack gap="sm" mt={24}>
          <div className="buttons">
            <Button variant="filled" loading={replay.isPending} onClick={() => replay.mutate()}>
              Replay
            </Button>
            {decision.kind === 'PLACE' && (
              <BacktestButton clusterId={decision.clusterId} strategy={strategy ?? own} />
            )}
          </div>
          <ErrorNotice error={replay.error} />
          <Stack gap="sm" role="status">
            {result && result.changes.length > 0 && (
              <Notice tone="warn" title={result.decision ? 'The code differs.' : 'It cannot run.'}>
                {result.changes.join(' ')}
              </Notice>
            )}
            {result?.decision && (
              <Notice
                tone={result.identical ? 'good' : 'busy'}
                title={result.identical ? 'The same answer.' : 'A different answer.'}
              >
                {result.decision.summary}
              </Notice>
            )}
          </Stack>
          {result?.decision && <SideBySide original={decision} again={result.decision} />}
        </Stack>
      </div>
    </Panel>
  );
}
