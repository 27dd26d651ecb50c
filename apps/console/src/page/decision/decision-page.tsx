import { Button, Stack } from '@mantine/core';
import { Link, Navigate, useSearchParams } from 'react-router';
import type { Decision } from '../api/decisions';
import { useIsTenant } from '../api/viewer';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { Findings } from '../plan/findings';
import { StepsPanel } from '../plan/steps';
import { Hint, JsonDetails, Page, Panel } from '../ui/page';
import { FallbackChain } from '../plan/chain';
import { DecisionStatus } from '../history/decision-status';
import { Answer, WithDecision } from './heading';
import { OtherClusters, Placements } from './placements';
import { Rejections } from './rejections';
import { Replay } from './replay';
import { Story } from './story';
import { WhyNot } from './why-not';

function DecisionView({ decision }: { decision: Decision }) {
  const isTenant = useIsTenant();
  return (
    <Page
      title={`${KIND_NAMES[decision.kind]} decision`}
      badge={<DecisionStatus decision={decision} />}
      lead={decision.id}
      actions={
        decision.kind !== 'PLACE' && (
          <Button component={Link} to={paths.plan(decision.id)}>
            Open the plan
          </Button>
        )
      }
    >
      <div className="split side-right">
        <Stack>
          <Answer decision={decision} />
          <FallbackChain decision={decision} linkTo={paths.decision} />
          {decision.__typename === 'PlaceDecision' ? (
            <>
              <Placements decision={decision} />
              <OtherClusters decision={decision} />
            </>
          ) : (
            <>
              <StepsPanel plan={decision} />
              <Findings plan={decision} />
            </>
          )}
          <Rejections rejections={decision.rejections} />
          {!isTenant && <WhyNot decision={decision} />}
          {!isTenant && <Replay decision={decision} />}
        </Stack>
        <Stack>
          {!isTenant && <Story decisionId={decision.id} />}
          <Panel title="Inputs">
            <JsonDetails label="Request" value={decision.request} />
            {!isTenant && (
              <>
                <JsonDetails label="Strategy options" value={decision.options} />
                <JsonDetails label="Policy" value={decision.policy} />
              </>
            )}
            <Hint>Snapshot {decision.snapshotHash}</Hint>
          </Panel>
        </Stack>
      </div>
    </Page>
  );
}

export function DecisionPage() {
  // A backtest has a page of its own, and links that were shared with this parameter lead there.
  const backtestId = useSearchParams()[0].get('backtest');
  if (backtestId) return <Navigate replace to={paths.backtest(backtestId)} />;
  return (
    <WithDecision title="Decision">
      {(decision) => <DecisionView decision={decision} />}
    </WithDecision>
  );
}
