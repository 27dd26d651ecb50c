import { Group, TextInput } from '@mantine/core';
import { berth } from '../api/session';
import { schedulesOf, type Scheduled } from '../plan/recommendations';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import type { Typed } from '../ui/form';
import { Hint } from '../ui/page';

type Cluster = Scheduled & { id: string; paused: boolean };

function PauseForm({ cluster }: { cluster: Cluster }) {
  const __args = { clusterId: cluster.id };
  const resume = () => berth().mutate({ resumeAutomation: { __args, id: true } });
  const pause = ({ reason }: Typed) =>
    berth().mutate({
      pauseAutomation: { __args: { ...__args, reason: reason || null }, id: true },
    });
  return cluster.paused ? (
    <ChangeForm submit="Resume" change={resume}>
      Schedules that are set to auto will execute their plans again.
    </ChangeForm>
  ) : (
    <ChangeForm submit="Pause" change={pause}>
      Schedules will only recommend. What they have queued or offered to a client is cancelled, and
      what the backend has taken goes on to its end.
      <TextInput name="reason" label="Reason" />
    </ChangeForm>
  );
}

export function Automation({ cluster }: { cluster: Cluster }) {
  const running = schedulesOf(cluster).filter(({ mode }) => mode !== 'OFF');
  const verb = cluster.paused ? 'Resume' : 'Pause';
  return (
    <Group className="short-list" justify="space-between" mt="auto" wrap="nowrap">
      <div>
        {running.length === 0 && <Hint>No schedule is on.</Hint>}
        {running.map(({ name, mode, lastRound }) => (
          <Hint key={name}>
            <strong>
              {name} ({mode.toLowerCase()}):
            </strong>{' '}
            {lastRound ?? 'No round yet.'}
          </Hint>
        ))}
      </div>
      {(cluster.paused || running.length > 0) && (
        <OperatorDialog
          key={verb}
          label={verb}
          title={`${verb} automation on ${cluster.id}`}
          flex="none"
        >
          <PauseForm cluster={cluster} />
        </OperatorDialog>
      )}
    </Group>
  );
}
