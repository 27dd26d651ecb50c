import { Group, Stack, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import type { Cluster } from '../api/clusters';
import { berth } from '../api/session';
import { cores, gib, mib } from '../format';
import { paths } from '../paths';
import { PlanButton } from '../plan/request/plan-buttons';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import type { Typed } from '../ui/form';
import { describeLoad, Meter, type Load } from '../ui/meter';
import { Facts, Hint, JsonDetails, Panel } from '../ui/page';
import { Empty } from '../ui/states';
import { Notice, Status } from '../ui/status';
import { cpuOf, memoryOf, spaceOf, type Tile } from './loads';

interface FormProps {
  clusterId: string;
  nodeId: string;
}

function CordonForm(node: FormProps) {
  const change = ({ reason }: Typed) =>
    berth().mutate({ cordonNode: { __args: { ...node, reason: reason || null }, id: true } });
  return (
    <ChangeForm submit="Cordon" change={change}>
      Berth will put no new workload on this node. Those on it stay, and the backend is not told.
      <TextInput data-autofocus name="reason" label="Reason" />
    </ChangeForm>
  );
}

function UncordonForm(__args: FormProps) {
  async function change() {
    const nodes = { id: true, status: true } as const;
    const { uncordonNode } = await berth().mutate({ uncordonNode: { __args, nodes } });
    if (uncordonNode.nodes.find(({ id }) => id === __args.nodeId)?.status === 'CORDONED') {
      throw new Error('The backend has cordoned this node. Lift the cordon there.');
    }
  }
  return (
    <ChangeForm submit="Uncordon" change={change}>
      Berth will lift its own cordon, and place workloads here again. One set in the backend stays.
    </ChangeForm>
  );
}

function Gauge(props: { label: string; load: Load; unit: (value: number) => string }) {
  return (
    <Stack gap={2}>
      <Meter label={props.label} load={props.load} />
      <Hint>{describeLoad(props.load, props.unit)}</Hint>
    </Stack>
  );
}

export function NodePanel({ cluster, tile }: { cluster: Cluster; tile: Tile | undefined }) {
  if (!tile) {
    return (
      <div className="panel sticky">
        <Empty title="No node is selected">Choose one for its figures and labels.</Empty>
      </div>
    );
  }
  const { node, name } = tile;
  const ids = { clusterId: cluster.id, nodeId: node.id };
  const cordoned = node.status === 'CORDONED';
  const verb = cordoned ? 'Uncordon' : 'Cordon';
  const Form = cordoned ? UncordonForm : CordonForm;
  return (
    <Panel
      className="sticky"
      title={name}
      hint={name !== node.id && node.id}
      actions={<Status of={node.status} />}
    >
      {node.statusReason && <Notice tone="plain">{node.statusReason}</Notice>}
      <Gauge label="CPU" load={cpuOf(node)} unit={cores} />
      <Gauge label="Memory" load={memoryOf(node)} unit={mib} />
      {cluster.storages
        .filter(({ nodeIds }) => nodeIds.includes(node.id))
        .map((storage) => (
          <Gauge
            key={storage.id}
            label={`${storage.id} (${storage.shared ? 'shared' : 'local'})`}
            load={spaceOf(storage)}
            unit={gib}
          />
        ))}
      <Facts
        of={{
          Pool: node.poolId,
          Flavor: node.flavorId,
          Zone: node.zone,
          Taints:
            node.taints
              .map(({ key, value, effect }) => `${key}${value && `=${value}`}:${effect}`)
              .join(', ') || null,
          'Scale-in': node.protected ? 'Protected' : null,
        }}
      />
      {Object.keys(node.labels).length > 0 && <JsonDetails label="Labels" value={node.labels} />}
      <Group gap="xs" fz="sm">
        {/* The key closes it when someone else gets there first, so it never turns into its opposite. */}
        <OperatorDialog key={verb} label={verb} title={`${verb} ${name}`}>
          <Form {...ids} />
        </OperatorDialog>
        <PlanButton plan="evacuate" preset={{ nodes: [node.id] }}>
          Evacuate node
        </PlanButton>
        <Link to={paths.history(ids)}>Its decisions</Link>
      </Group>
    </Panel>
  );
}
