import { Button, Checkbox, List } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { Link } from 'react-router';
import { actionsOf, type Plan } from '../api/decisions';
import { useAbilities, useMaintenance } from '../api/plan-context';
import { berth } from '../api/session';
import { useIsOperator } from '../api/viewer';
import { KIND_NAMES } from '../format';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { ShortList } from '../ui/short-list';
import { Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { describeAction } from './describe';
import { kindOf } from './kinds';
import type { PictureProps } from './pictures/comparison';
import { pathToAskAgain, planFormPath } from './request/address';
import { isGoingOn, isPartOfMaintenance } from './standing';
import { useExecute, useIsExecuting } from './use-standing';

function ExecuteForm({ plan }: { plan: Plan }) {
  const execute = useExecute(plan.id);
  const [accepted, setAccepted] = useInputState(false);
  const steps = actionsOf(plan);
  return (
    <Loaded query={useAbilities(plan.clusterId)} empty="The cluster has been removed.">
      {({ abilities }) => {
        const { sentences, risk } = kindOf(plan).consequences(plan, abilities);
        return (
          <ChangeForm
            submit="Execute the plan"
            change={() => execute()}
            danger={!!risk}
            disabled={!!risk && !accepted}
          >
            <List size="sm" spacing={4} listStyleType="disc">
              {sentences.map(
                (sentence, at) => sentence && <List.Item key={at}>{sentence}</List.Item>,
              )}
              <List.Item>
                Berth checks the plan again first, and cancels any step that no longer holds.
              </List.Item>
            </List>
            {steps.length > 0 && (
              <ShortList title="Steps" items={steps} limit={6}>
                {describeAction}
              </ShortList>
            )}
            {risk && <Checkbox label={risk} checked={accepted} onChange={setAccepted} />}
          </ChangeForm>
        );
      }}
    </Loaded>
  );
}

function CancelForm({ plan, standing }: PictureProps<Plan>) {
  const isExecuting = useIsExecuting(plan.id);
  const isUntouched = standing === 'NOT_EXECUTED' && !isExecuting;
  const [wasUntouched] = useState(isUntouched);
  // The page may be behind, so the server holds the request to what the dialog says.
  const __args = { decisionId: plan.id, unlessExecuted: isUntouched };
  const cancel = () => berth().mutate({ cancel: { __args, id: true } });
  return (
    <ChangeForm
      submit={isUntouched ? 'Discard the plan' : 'Cancel the plan'}
      danger
      change={cancel}
    >
      {wasUntouched && !isUntouched && (
        <Notice tone="warn" role="status">
          It has been executed since you opened this dialog.
        </Notice>
      )}
      {isExecuting && <div>You have asked to execute it, so it may have begun.</div>}
      {isUntouched
        ? 'It can then no longer be executed. If someone has executed it by now, Berth cancels nothing and says so.'
        : kindOf(plan).cancelling}
      {isPartOfMaintenance(plan) && <strong>This cancels the whole maintenance.</strong>}
    </ChangeForm>
  );
}

/** Only a cluster's latest maintenance can be resumed. */
function ResumeControls({ plan }: { plan: Plan }) {
  const latest = useMaintenance(plan.clusterId).data?.maintenance;
  if (latest?.decisionId !== plan.id || !['HALTED', 'CANCELLED'].includes(latest.status))
    return null;
  const dismiss = () => berth().mutate({ cancel: { __args: { decisionId: plan.id }, id: true } });
  return (
    <>
      {latest.status === 'HALTED' && (
        <OperatorDialog label="Dismiss" title="Dismiss this halt?">
          <ChangeForm submit="Dismiss" change={dismiss}>
            This says that the halt has been seen to, and closes its finding. Every node stays as it
            is, and the maintenance can still be resumed.
          </ChangeForm>
        </OperatorDialog>
      )}
      <Button
        component={Link}
        variant="filled"
        to={planFormPath(plan.clusterId, 'maintain', { resume: 'true' })}
      >
        Resume
      </Button>
    </>
  );
}

export function PlanControls({ plan, standing }: PictureProps<Plan>) {
  const isExecuting = useIsExecuting(plan.id);
  if (!useIsOperator()) return null;
  if (standing === 'NOT_EXECUTED' || isGoingOn(standing)) {
    return (
      <>
        <OperatorDialog label="Cancel plan" title="Cancel this plan?">
          <CancelForm plan={plan} standing={standing} />
        </OperatorDialog>
        {standing === 'NOT_EXECUTED' && (
          <OperatorDialog
            label="Execute"
            title={`${KIND_NAMES[plan.kind]} on ${plan.clusterId}: execute this plan?`}
            variant="filled"
            loading={isExecuting}
          >
            <ExecuteForm plan={plan} />
          </OperatorDialog>
        )}
      </>
    );
  }
  if (plan.kind === 'MAINTAIN') return <ResumeControls plan={plan} />;
  const again = plan.parentId === null && pathToAskAgain(plan);
  return (
    again && (
      <Button component={Link} to={again}>
        Plan again
      </Button>
    )
  );
}
