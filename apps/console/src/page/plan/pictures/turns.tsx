import { Ban, CircleDashed, Hand, Play, type LucideIcon } from 'lucide-react';
import type { MaintenancePlan } from '../../api/decisions';
import { plural } from '../../format';
import { usePages } from '../../ui/data-table';
import { Hint, Panel } from '../../ui/page';
import { Tag, type Tone } from '../../ui/status';
import { listed } from '../describe';
import { NodeLink } from '../node-link';
import type { PictureProps } from './comparison';

type Service = MaintenancePlan['services'][number];

const TURNS_PER_PAGE = 30;

function phaseOf({ status, stage, followingUp }: Service): [string, Tone, LucideIcon?] {
  switch (status) {
    case 'PLANNED':
    case 'QUEUED':
      return ['Not begun', 'plain', CircleDashed];
    case 'RUNNING':
      return [
        stage === null ? 'Waiting to begin' : stage === 'STOPPING' ? 'Shutting down' : 'Emptying',
        'busy',
        Play,
      ];
    case 'AWAITING_CLIENT':
      return ['Handed over', 'warn', Hand];
    case 'SUCCEEDED':
      return followingUp ? ['Coming back', 'busy', Play] : ['Serviced', 'good'];
    case 'FAILED':
      return ['Failed', 'bad'];
    case 'CANCELLED':
      return stage === 'OFFERED' ? ['Never reported', 'warn'] : ['Not serviced', 'plain', Ban];
  }
}

function Turn({ service, plan }: { service: Service; plan: MaintenancePlan }) {
  const [phase, tone, icon] = phaseOf(service);
  const moves = plan.migrations.filter(({ decisionId }) => service.planIds.includes(decisionId));
  const made = moves.filter(({ status }) => status === 'SUCCEEDED').length;
  const staying = service.staying.map(({ workloadName }) => workloadName);
  return (
    <li data-tone={tone}>
      <strong>
        {plan.services.indexOf(service) + 1}. <NodeLink {...service} />
      </strong>
      <Tag tone={tone} icon={icon}>
        {phase}
      </Tag>
      <Hint>
        {service.stage
          ? `${made} of ${plural(moves.length, 'move')} made`
          : `${plural(service.expectedMoves, 'move')} expected`}
        {staying.length > 0 && `. Left on it: ${listed(staying, 3)}`}
      </Hint>
    </li>
  );
}

export function Turns({ plan }: PictureProps<MaintenancePlan>) {
  const { shown, pager } = usePages(plan.services, TURNS_PER_PAGE, 'rowsPage');
  if (shown.length === 0) return null;
  return (
    <Panel
      title="Nodes in turn"
      hint="Each is emptied, handed over, and back at work before the next begins"
    >
      <ol className="turns">
        {shown.map((service) => (
          <Turn key={service.id} service={service} plan={plan} />
        ))}
      </ol>
      {pager}
    </Panel>
  );
}
