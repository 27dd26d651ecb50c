import { Progress, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import { actionsOf, isUnderWay, type Action, type Plan } from '../api/decisions';
import { number, plural } from '../format';
import { paths } from '../paths';
import { Facts, Hint } from '../ui/page';
import { ACTION_LOOKS, Notice } from '../ui/status';
import { describeAction } from './describe';
import { kindOf } from './kinds';
import type { PictureProps } from './pictures/comparison';
import { hasEffect, isGoingOn, isPartOfMaintenance } from './standing';
import { useIsExecuting } from './use-standing';

/** In the order of the progress bar. */
const TOLD = {
  SUCCEEDED: 'succeeded',
  FAILED: 'failed',
  CANCELLED: 'cancelled',
  AWAITING_CLIENT: 'awaiting the client',
  RUNNING: 'running',
  QUEUED: 'queued',
} as const;

function countsOf(steps: readonly Action[]) {
  return (Object.keys(TOLD) as (keyof typeof TOLD)[]).map((status) => ({
    status,
    count: steps.filter((step) => step.status === status).length,
  }));
}

function headlineOf(plan: Plan): string {
  const steps = actionsOf(plan);
  if (steps.length === 0)
    return 'state' in plan && plan.state === 'EXECUTED'
      ? 'It was executed, and had no move to make.'
      : 'It was cancelled, and has changed nothing.';
  const [succeeded, ...others] = countsOf(steps);
  const rest = others.flatMap(({ status, count }) =>
    count ? `${number(count)} ${TOLD[status]}` : [],
  );
  return `${[`${number(succeeded!.count)} of ${plural(steps.length, 'step')} succeeded`, ...rest].join(', ')}.`;
}

/** The first thing that went wrong, and a cancel that came too late for some steps. */
function Setbacks({ steps }: { steps: readonly Action[] }) {
  const failed = steps.find(({ status }) => status === 'FAILED');
  const cancelled = steps.find(({ status }) => status === 'CANCELLED');
  const late = steps.filter(
    ({ withdrawn, status }) => withdrawn !== null && status !== 'CANCELLED',
  );
  return (
    <>
      {failed && (
        <Notice tone="bad" title={`Failed: ${describeAction(failed)}.`}>
          {failed.failure}
        </Notice>
      )}
      {cancelled?.failure && cancelled.failure !== failed?.failure && (
        <Notice tone="plain">{cancelled.failure}</Notice>
      )}
      {late.length > 0 && (
        <Notice tone="warn" title={late[0]!.withdrawn!}>
          {plural(late.length, 'step')} had begun by then
          {late.some(isUnderWay)
            ? '. What the backend has taken may go on to its end.'
            : ', and could not be stopped.'}
        </Notice>
      )}
    </>
  );
}

function Proposal({ plan }: { plan: Plan }) {
  const isExecuting = useIsExecuting(plan.id);
  const isBare = actionsOf(plan).length === 0;
  return (
    <>
      <Text className="headline">{plan.summary}</Text>
      {hasEffect(plan) && (
        <>
          {!isBare && <Facts of={kindOf(plan).figures(plan)} />}
          {isBare && (
            <Notice tone="warn" title="Nothing is cordoned until this is executed.">
              It has no moves, but new work can still be placed there.
            </Notice>
          )}
          <div role="status">
            <Hint>
              {isExecuting
                ? 'You have asked to execute it, and Berth has not answered yet.'
                : 'Not executed. It holds nothing, and has changed nothing.'}
            </Hint>
          </div>
        </>
      )}
    </>
  );
}

function Report({ plan, standing }: PictureProps<Plan>) {
  const steps = actionsOf(plan);
  return (
    <>
      <Text className="headline" role="status">
        {kindOf(plan).progress?.(plan) ?? headlineOf(plan)}
      </Text>
      {steps.length > 0 && (
        <Progress.Root className="plan-progress" size={10} aria-hidden>
          {countsOf(steps).map(({ status, count }) => (
            <Progress.Section
              key={status}
              value={status === 'QUEUED' ? 0 : (100 * count) / steps.length}
              data-tone={ACTION_LOOKS[status][0]}
              color="var(--tone)"
              withAria={false}
            />
          ))}
        </Progress.Root>
      )}
      <Setbacks steps={steps} />
      <details open={isGoingOn(standing)}>
        <summary>What was planned</summary>
        <Stack gap="sm" mt="xs" fz="sm">
          {plan.summary}
          <Facts of={kindOf(plan).figures(plan)} />
        </Stack>
      </details>
    </>
  );
}

/** It leads with the promise only until someone has acted on the plan, and then with what happened. */
export function Result({ plan, standing }: PictureProps<Plan>) {
  const isProposal = standing === 'NOT_EXECUTED' || !hasEffect(plan);
  return (
    <Stack component="section" aria-label="Result" className="panel" gap="sm">
      {isProposal ? <Proposal plan={plan} /> : <Report plan={plan} standing={standing} />}
      {isPartOfMaintenance(plan) && (
        <Hint>
          This is one part of <Link to={paths.plan(plan.parentId!)}>a maintenance</Link>.
        </Hint>
      )}
    </Stack>
  );
}
