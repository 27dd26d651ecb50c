import { TextInput, type ButtonProps } from '@mantine/core';
import { berth } from '../api/session';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import type { Typed } from '../ui/form';

/** With no id, it is about every cluster that the token may see. */
interface Target {
  id?: string;
  paused: boolean;
}

function PauseForm({ id: clusterId, paused }: Target) {
  const resume = () => berth().mutate({ resumeAutomation: { __args: { clusterId }, id: true } });
  const pause = ({ reason }: Typed) =>
    berth().mutate({
      pauseAutomation: { __args: { clusterId, reason: reason || null }, id: true },
    });
  return paused ? (
    <ChangeForm submit="Resume" change={resume}>
      Schedules that are set to auto will execute their plans again, and a maintenance will go on.
    </ChangeForm>
  ) : (
    <ChangeForm submit="Pause" change={pause}>
      Schedules will only recommend, and a maintenance will wait. What schedules have queued or
      offered to a client is cancelled, and what the backend has taken goes on to its end.
      <TextInput data-autofocus name="reason" label="Reason" />
    </ChangeForm>
  );
}

export function PauseButton({ cluster, ...button }: ButtonProps & { cluster: Target }) {
  const { id, paused } = cluster;
  const verb = paused ? 'Resume' : 'Pause';
  return (
    // The key closes it when someone else gets there first, so it never turns into its opposite.
    <OperatorDialog
      key={verb}
      label={id === undefined ? `${verb} all` : verb}
      title={`${verb} automation on ${id ?? 'every cluster'}`}
      {...button}
    >
      <PauseForm id={id} paused={paused} />
    </OperatorDialog>
  );
}
