import { Button } from '@mantine/core';
import { Link, Navigate } from 'react-router';
import type { Plan } from '../api/decisions';
import { FallbackChain } from './chain';
import { Answer, WithDecision } from './heading';
import { Rejections } from './rejections';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { Page } from '../ui/page';
import { Status } from '../ui/status';
import { BeforeAfter } from '../plan/before-after';
import { Findings } from '../plan/findings';
import { PlanControls } from './plan-controls';
import { StepsPanel } from '../plan/steps';

function PlanView({ plan }: { plan: Plan }) {
  return (
    <Page
      title={`${KIND_NAMES[plan.kind]} plan`}
      badge={<Status of={plan.outcome} />}
      actions={
        <>
          <Button component={Link} to={paths.decision(plan.id)}>
            Explain and replay
          </Button>
          <PlanControls plan={plan} />
        </>
      }
    >
      <Answer decision={plan} />
      <FallbackChain decision={plan} linkTo={paths.plan} />
      <StepsPanel plan={plan} />
      {plan.__typename === 'MigrationDecision' && <BeforeAfter plan={plan} />}
      <Findings plan={plan} />
      {/* A scale-out's are its flavors over again. */}
      {plan.kind !== 'SCALE_OUT' && <Rejections rejections={plan.rejections} />}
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
          <PlanView plan={decision} />
        )
      }
    </WithDecision>
  );
}
