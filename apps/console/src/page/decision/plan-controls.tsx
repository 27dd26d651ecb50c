import { List } from '@mantine/core';
import { useClusterList } from '../api/clusters';
import { actionsOf, isUnderWay, type Plan } from '../api/decisions';
import { berth } from '../api/session';
import { useChain } from './chain';
import { KIND_NAMES } from '../format';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { ShortList } from '../ui/short-list';
import { CANCELLING, consequencesOf } from '../plan/consequences';
import { describeAction } from '../plan/describe';

export function PlanControls({ plan }: { plan: Plan }) {
  const connector = useClusterList().data?.find(({ id }) => id === plan.clusterId)?.connector;
  const fallbacks = useChain(plan).data?.filter(({ decision }) => decision.id > plan.id) ?? [];
  const actions = actionsOf(plan);
  const planned = actions.some(({ status }) => status === 'PLANNED');
  const underWay = [...actions, ...fallbacks.flatMap(({ decision }) => actionsOf(decision))].some(
    isUnderWay,
  );
  const __args = { decisionId: plan.id };
  const execute = () => berth().mutate({ execute: { __args, id: true } });
  const cancel = () => berth().mutate({ cancel: { __args, id: true } });
  return (
    <>
      {(planned || underWay) && (
        <OperatorDialog label="Cancel plan" title="Cancel this plan?">
          <ChangeForm submit="Cancel the plan" danger change={cancel}>
            {planned
              ? 'It has changed nothing, and can then no longer be executed.'
              : CANCELLING[plan.__typename]}
          </ChangeForm>
        </OperatorDialog>
      )}
      {planned && (
        <OperatorDialog
          label="Execute"
          title={`${KIND_NAMES[plan.kind]} on ${plan.clusterId}: execute this plan?`}
          variant="filled"
        >
          <ChangeForm submit="Execute the plan" change={execute}>
            <List size="sm" spacing={4} listStyleType="disc">
              {consequencesOf(plan, connector === 'inventory').map((sentence) => (
                <List.Item key={sentence}>{sentence}</List.Item>
              ))}
            </List>
            <ShortList title="Steps" items={actions} limit={8}>
              {describeAction}
            </ShortList>
          </ChangeForm>
        </OperatorDialog>
      )}
    </>
  );
}
