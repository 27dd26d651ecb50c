import { Progress, Stack } from '@mantine/core';
import { Link } from 'react-router';
import { actionsOf, isUnderWay, type Action, type Plan } from '../api/decisions';
import { hourly, number, plural, score, words } from '../format';
import { paths } from '../paths';
import { DataTable } from '../ui/data-table';
import { OperatorDialog } from '../ui/dialog';
import { Hint, Panel } from '../ui/page';
import { Status } from '../ui/status';
import { Ago } from '../ui/time';
import { describeAction } from './describe';
import { ReportForm } from './report-form';
import { Tally } from './tally';
import { useLivePlan } from './use-live-plan';

function Lines({ summary, lines }: { summary: string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <details>
      <summary>{summary}</summary>
      {lines.map((line, index) => (
        <Hint key={index}>{line}</Hint>
      ))}
    </details>
  );
}

function Particulars({ action }: { action: Action }) {
  if ('diskId' in action) {
    return (
      <Hint>
        Id {action.workloadId} · on {action.nodeName}
      </Hint>
    );
  }
  if ('workloadId' in action) {
    return (
      <Hint>
        Id {action.workloadId} · gain {score(action.gain)}
      </Hint>
    );
  }
  if ('planIds' in action) {
    return action.planIds.map((id, at) => (
      <Hint key={id}>
        <Link to={paths.plan(id)}>{at === 0 ? 'Its moves' : 'Its further moves'}</Link>
      </Hint>
    ));
  }
  if ('homes' in action) {
    const { nodeId, poolId, homes, labels } = action;
    return (
      <>
        <Hint>
          Id {nodeId}
          {poolId && ` · pool ${poolId}`}
        </Hint>
        <Lines
          summary={`Room for ${plural(homes.length, 'workload')}`}
          lines={homes.map((home) => `${home.workloadName} fits on ${home.nodeName}`)}
        />
        <Lines
          summary="Labels"
          lines={Object.entries(labels).map(([key, value]) => `${key}=${value}`)}
        />
      </>
    );
  }
  return (
    <>
      <Hint>
        Pool {action.poolId}
        {action.cost !== null && ` · ${hourly(action.cost)}`}
      </Hint>
      <Lines
        summary="What each node is for"
        lines={action.packing.flatMap((names, at) =>
          names.length > 0 ? [`Node ${at + 1}: ${names.join(', ')}`] : [],
        )}
      />
    </>
  );
}

function notesOf(action: Action) {
  const drained = 'stage' in action && action.stage === 'DRAINED';
  return [
    'stage' in action && action.status === 'RUNNING' && action.stage && words(action.stage),
    drained && action.status === 'AWAITING_CLIENT' && 'Drained, and safe to terminate.',
    action.waitingFor,
    action.failure,
    'count' in action &&
      action.nodeIds.length > 0 &&
      `${action.nodeIds.length} of ${action.count} delivered: ${action.nodeNames.join(', ')}`,
    'count' in action &&
      action.leftover > 0 &&
      `The backend may still deliver ${plural(action.leftover, 'node')}.`,
    'followUp' in action && action.followingUp && 'Berth is following it up.',
    'followUp' in action && action.followUp && `Then: ${action.followUp}`,
  ].filter((note) => typeof note === 'string');
}

function StepProgress({ action }: { action: Action }) {
  const last = action.history.at(-1);
  return (
    <Stack gap={4} align="flex-start">
      <Status of={action.status} />
      {notesOf(action).map((note, index) => (
        <div key={index}>{note}</div>
      ))}
      {'fallbackId' in action && action.fallbackId && (
        <Link to={paths.plan(action.fallbackId)}>Its fallback</Link>
      )}
      {last && action.status !== 'PLANNED' && (
        <Hint>
          <Ago at={last.at} />, by {last.actor}
        </Hint>
      )}
      {action.status === 'AWAITING_CLIENT' && (
        <OperatorDialog label="Report" title={describeAction(action)} size="compact-xs">
          <ReportForm action={action} />
        </OperatorDialog>
      )}
    </Stack>
  );
}

function Steps({ actions }: { actions: readonly Action[] }) {
  const numbers = new Map(
    actions.map((action, at) => [action.id, 'step' in action ? action.step : at + 1]),
  );
  const awaitedBy = ({ after }: Action) => [...new Set(after.map((id) => numbers.get(id)))];
  return (
    <DataTable
      label="Steps"
      rows={actions}
      rowKey={({ id }) => id}
      columns={[
        {
          title: 'Step',
          width: 44,
          cell: ({ id }) => numbers.get(id),
        },
        {
          title: 'What',
          width: '28%',
          cell: (action) => (
            <>
              <strong>{describeAction(action)}</strong>
              <Particulars action={action} />
              {action.after.length > 0 && <Hint>After step {awaitedBy(action).join(', ')}</Hint>}
            </>
          ),
        },
        { title: 'Why', cell: ({ rationale }) => rationale },
        { title: 'Progress', width: '26%', cell: (action) => <StepProgress action={action} /> },
      ]}
    />
  );
}

export function StepsPanel({ plan }: { plan: Plan }) {
  const actions = actionsOf(plan);
  useLivePlan(plan.id, actions.some(isUnderWay));
  if (actions.length === 0) return null;
  const planned = actions.some(({ status }) => status === 'PLANNED');
  const cost = 'cost' in plan ? plan.cost : null;
  const ended = actions.filter((action) => !isUnderWay(action)).length;
  return (
    <Panel
      title="Steps"
      hint={cost === null ? undefined : `They cost ${hourly(cost)}`}
      actions={<Tally actions={actions} />}
    >
      <div role="status">
        <Hint>
          {planned
            ? 'Not executed. It holds nothing, and has changed nothing.'
            : `${number(ended)} of ${number(actions.length)} ended.`}
        </Hint>
      </div>
      {actions.some(isUnderWay) && (
        <Progress aria-label="Steps that have ended" value={(100 * ended) / actions.length} />
      )}
      <Steps actions={actions} />
    </Panel>
  );
}
