import { Button } from '@mantine/core';
import { Link, Navigate } from 'react-router';
import type { Plan } from '../api/decisions';
import { FallbackChain } from '../plan/chain';
import { FailedStrategy, WithDecision } from './heading';
import { Rejections } from './rejections';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { Page } from '../ui/page';
import { Timestamp } from '../ui/time';
import { EvacuatedNodes } from '../plan/evacuation';
import { Findings } from '../plan/findings';
import { MaintenanceNotices } from '../plan/hand-over';
import { kindOf } from '../plan/kinds';
import { PlanControls } from '../plan/plan-controls';
import { Result } from '../plan/result';
import { StandingBadge } from '../plan/standing-tag';
import { StepsPanel } from '../plan/steps';
import { useStanding } from '../plan/use-standing';

function PlanView({ plan }: { plan: Plan }) {
  const view = { plan, standing: useStanding(plan) };
  const { Picture } = kindOf(plan);
  return (
    <Page
      title={`${KIND_NAMES[plan.kind]} plan`}
      badge={<StandingBadge of={view.standing} />}
      lead={
        <>
          For <Link to={paths.cluster(plan.clusterId)}>{plan.clusterId}</Link>, asked by{' '}
          {plan.actor} on <Timestamp at={plan.createdAt} />, and planned by {plan.strategy}
        </>
      }
      actions={
        <>
          <Button component={Link} to={paths.decision(plan.id)}>
            Explain and replay
          </Button>
          <PlanControls {...view} />
        </>
      }
    >
      {'services' in plan && <MaintenanceNotices plan={plan} />}
      <FailedStrategy failedStrategy={plan.failedStrategy} />
      <Result {...view} />
      {plan.kind === 'EVACUATE' && 'state' in plan && plan.state === 'EXECUTED' && (
        <EvacuatedNodes {...view} />
      )}
      <FallbackChain decision={plan} linkTo={paths.plan} />
      <Picture {...view} />
      {/* What stands in a plan's way comes before its steps. A scale-out's findings only explain it. */}
      {plan.kind !== 'SCALE_OUT' && <Findings plan={plan} />}
      <StepsPanel plan={plan} />
      {plan.kind === 'SCALE_OUT' ? (
        <Findings plan={plan} />
      ) : (
        <Rejections rejections={plan.rejections} />
      )}
    </Page>
  );
}

export function PlanPage() {
  return (
    <WithDecision title="Plan">
      {(decision) =>
        decision.__typename === 'PlaceDecision' ? (
          <Navigate replace to={paths.decision(decision.id)} />
        ) : (
          <PlanView key={decision.id} plan={decision} />
        )
      }
    </WithDecision>
  );
}
