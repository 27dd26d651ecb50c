import type { StrategyInput } from '@berth/client';
import { Box, Button } from '@mantine/core';
import { Link } from 'react-router';
import { actionsOf, DECISION, type Decision } from '../api/decisions';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { isBacktestKind } from '../backtest/kinds';
import { paths } from '../paths';
import { describeAction } from '../plan/describe';
import { strategyOf, writtenAs } from '../strategy/address';
import { StrategyPicker } from '../strategy/strategy-picker';
import { DataTable } from '../ui/data-table';
import { Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { useDraft } from '../ui/use-draft';
import { fieldsIn, useSearch } from '../ui/use-search';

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

function Result({ original, strategy }: { original: Decision; strategy?: StrategyInput }) {
  const __args = { decisionId: original.id, strategy };
  const query = useRead(
    { replay: { __args, ...ALL, decision: DECISION } },
    { wait: LONG_WAIT, staleTime: 'static' },
  );
  return (
    <Loaded query={query} rows={3}>
      {({ changes, identical, decision }) => (
        <>
          {changes.length > 0 && (
            <Notice
              role="status"
              tone="warn"
              title={decision ? 'The code differs.' : 'It cannot run.'}
            >
              {changes.join(' ')}
            </Notice>
          )}
          {decision && (
            <>
              <Notice
                role="status"
                tone={identical ? 'good' : 'busy'}
                title={identical ? 'The same answer.' : 'A different answer.'}
              >
                {decision.summary}
              </Notice>
              <SideBySide original={original} again={decision} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

export function Replay({ decision }: { decision: Decision }) {
  const [search, update] = useSearch();
  const replayed = fieldsIn(search, writtenAs(undefined));
  const [picked, pick] = useDraft(replayed);
  const strategy = strategyOf(picked);
  const isReplayed =
    search.has('replay') &&
    picked.strategy === replayed.strategy &&
    picked.options === replayed.options;
  const { kind, clusterId } = decision;
  const own = { name: decision.strategy, options: decision.options };
  return (
    <Panel title="Replay" hint="Runs it again on its stored inputs, and changes nothing">
      <Box maw={480}>
        <StrategyPicker
          kind={kind}
          noneLabel="Its own"
          usual={own}
          value={strategy}
          onChange={(next) => pick(writtenAs(next))}
        />
      </Box>
      <div className="buttons">
        <Button variant="filled" onClick={() => update({ replay: 'yes', ...picked })}>
          Replay
        </Button>
        {isBacktestKind(kind) && (
          <Button
            component={Link}
            to={paths.backtests({ clusterId, kind, ...writtenAs(strategy ?? own) })}
          >
            Backtest over a period
          </Button>
        )}
      </div>
      {isReplayed && <Result original={decision} strategy={strategy} />}
    </Panel>
  );
}
