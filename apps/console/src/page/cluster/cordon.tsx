import { TextInput } from '@mantine/core';
import type { Node } from '../api/clusters';
import { berth } from '../api/session';
import { words } from '../format';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import type { Typed } from '../ui/form';
import { isRemoved } from './node-status';

interface Props {
  clusterId: string;
  node: Node;
}

function CordonForm({ clusterId, node }: Props) {
  function change({ reason }: Typed) {
    const __args = { clusterId, nodeId: node.id, reason: reason || null };
    return berth().mutate({ cordonNode: { __args, id: true } });
  }
  return (
    <ChangeForm submit="Cordon" change={change}>
      Berth will put no new workload on this node. Those on it stay, and the backend is not told.
      <TextInput data-autofocus name="reason" label="Reason" />
    </ChangeForm>
  );
}

function UncordonForm({ clusterId, node, verb }: Props & { verb: string }) {
  const __args = { clusterId, nodeId: node.id };
  return (
    <ChangeForm submit={verb} change={() => berth().mutate({ uncordonNode: { __args, id: true } })}>
      {node.cordoned
        ? 'Berth will lift its own cordon.'
        : 'Berth will count this node as in use again.'}{' '}
      {node.backendStatus === 'READY'
        ? 'It can then be given workloads.'
        : `Its backend reports it as ${words(node.backendStatus).toLowerCase()}, so it takes no workloads until that has changed too.`}
    </ChangeForm>
  );
}

/** It goes by Berth's own cordon, which is the only one that Berth can set or lift. */
export function CordonButton(props: Props) {
  const { node } = props;
  const isTakenBack = node.removalStatus === 'SUCCEEDED' && !node.switchedOff;
  // A node that a plan is removing is kept by cancelling that plan.
  if (node.removalStatus !== null && !isRemoved(node)) return null;
  const verb = node.cordoned ? 'Uncordon' : isTakenBack ? 'Take back' : 'Cordon';
  return (
    // The key closes it when someone else gets there first, so it never turns into its opposite.
    <OperatorDialog key={verb} label={verb} title={`${verb} ${node.name}`}>
      {verb === 'Cordon' ? <CordonForm {...props} /> : <UncordonForm {...props} verb={verb} />}
    </OperatorDialog>
  );
}
