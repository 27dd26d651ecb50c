import { Stack } from '@mantine/core';
import { Link } from 'react-router';
import type { Action } from '../api/decisions';
import { gib, hourly, plural, words } from '../format';
import { paths } from '../paths';
import { OperatorDialog } from '../ui/dialog';
import { Hint } from '../ui/page';
import { Status } from '../ui/status';
import { Ago } from '../ui/time';
import { describeAction, listed } from './describe';
import { ReportForm } from './report-form';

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

export function Particulars({ action }: { action: Action }) {
  if ('diskId' in action) {
    return (
      <Hint>
        {gib(action.sizeGiB)}, on {action.nodeName}
      </Hint>
    );
  }
  if ('workloadId' in action) return null;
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
        {poolId && <Hint>Pool {poolId}</Hint>}
        <Lines
          summary={`Room for ${plural(homes.length, 'workload')}`}
          lines={homes.map((home) => `${home.workloadName} fits on ${home.nodeName}`)}
        />
        <Lines
          summary="To find its machine"
          lines={[
            `Id ${nodeId}`,
            ...Object.entries(labels).map(([key, value]) => `${key}=${value}`),
          ]}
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
    // It is a sentence, or else names what is awaited.
    action.waitingFor?.replace(/^[a-z\d].*[^.]$/, 'Waits for $&.'),
    action.failure ?? (action.status === 'SUCCEEDED' && action.history.at(-1)?.reason),
    action.status !== 'CANCELLED' &&
      action.withdrawn &&
      `${action.withdrawn} It had begun by then.`,
    'count' in action &&
      action.nodeIds.length > 0 &&
      `${action.nodeIds.length} of ${action.count} delivered: ${listed(action.nodeNames)}`,
    'count' in action &&
      action.leftover > 0 &&
      `The backend may still deliver ${plural(action.leftover, 'node')}.`,
    'followUp' in action && action.followingUp && !action.waitingFor && 'Berth is following it up.',
    'followUp' in action && action.followUp && `Then: ${action.followUp}`,
  ].filter((note) => typeof note === 'string');
}

export function StepProgress({ action }: { action: Action }) {
  const last = action.history.at(-1);
  return (
    <Stack gap={4} align="flex-start">
      <div className="with-note">
        <Status of={action.status} />{' '}
        {last && action.status !== 'PLANNED' && (
          <Hint>
            <Ago at={last.at} />, by {last.actor}
          </Hint>
        )}
      </div>
      {notesOf(action).map((note, index) => (
        <div key={index}>{note}</div>
      ))}
      {'fallbackId' in action && action.fallbackId && (
        <Link to={paths.plan(action.fallbackId)}>Its fallback</Link>
      )}
      {action.status === 'AWAITING_CLIENT' && (
        <OperatorDialog label="Report" title={describeAction(action)} size="compact-xs">
          <ReportForm action={action} />
        </OperatorDialog>
      )}
    </Stack>
  );
}
