import { Ban, CircleDashed, Hand, OctagonPause, Play, type LucideIcon } from 'lucide-react';
import type { DecisionRow } from '../api/decisions';
import { useEvacuation } from '../api/plan-context';
import { words } from '../format';
import { OUTCOME_LOOKS, Tag, type Tone } from '../ui/status';
import { isGoingOn, standingOf, type Standing } from './standing';

const STANDING_LOOKS: Record<Standing, [Tone, LucideIcon?]> = {
  ...OUTCOME_LOOKS,
  NOT_EXECUTED: ['plain', CircleDashed],
  UNDER_WAY: ['busy', Play],
  AWAITING_CLIENT: ['warn', Hand],
  SUCCEEDED: ['good'],
  SUCCEEDED_BY_FALLBACK: ['good'],
  STEPS_SUCCEEDED: ['plain'],
  FELL_BACK: ['warn'],
  PARTLY_DONE: ['warn'],
  NODE_NOT_EMPTY: ['bad'],
  PARTLY_FAILED: ['bad'],
  FAILED: ['bad'],
  HALTED: ['bad', OctagonPause],
  PARTLY_CANCELLED: ['warn', Ban],
  CANCELLED: ['plain', Ban],
};

export function StandingBadge({ of }: { of: Standing }) {
  const [tone, icon] = STANDING_LOOKS[of];
  return (
    <Tag tone={tone} icon={icon}>
      {words(of)}
    </Tag>
  );
}

/** For a row of a list. An evacuation that has ended is judged by what is on its nodes now. */
export function StandingTag({ plan }: { plan: DecisionRow }) {
  const bySteps = standingOf(plan);
  const isExecuted = 'state' in plan && plan.state === 'EXECUTED';
  const enabled = plan.kind === 'EVACUATE' && isExecuted && !plan.parentId && !isGoingOn(bySteps);
  const evacuation = useEvacuation(plan.id, { enabled, everyMs: 60_000 }).data;
  return <StandingBadge of={standingOf(plan, { evacuation })} />;
}
