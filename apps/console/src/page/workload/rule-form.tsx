import { Checkbox, MultiSelect, NativeSelect, TextInput } from '@mantine/core';
import { useDebouncedValue, useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { useRead } from '../api/queries';
import { berth } from '../api/session';
import { useWorkloads, type Workload } from '../api/workloads';
import { ChangeForm } from '../ui/dialog';
import type { Typed } from '../ui/form';
import { Hint } from '../ui/page';

export interface RuleProps {
  clusterId: string;
  workload: Workload;
  /** Told what a change has led to. */
  onChanged: (change: { warnings: string[]; cancelledActionIds: string[] }) => void;
}

export const RULE_CHANGE = { warnings: true, cancelledActionIds: true } as const;

const KINDS = [
  { value: 'PINNED', label: 'Pin it, so that Berth never moves it' },
  { value: 'ALLOWED_NODES', label: 'Allow it only on some nodes' },
  { value: 'APART', label: 'Keep it apart from other workloads' },
  { value: 'TOGETHER', label: 'Keep it together with other workloads' },
];

interface PickerProps {
  clusterId: string;
  value: string[];
  onChange: (ids: string[]) => void;
}

function NodePicker({ clusterId, ...picker }: PickerProps) {
  const nodes = { id: true, name: true } as const;
  const { data } = useRead({ cluster: { __args: { id: clusterId }, nodes } });
  return (
    <MultiSelect
      {...picker}
      label="Nodes"
      description="These take the place of any that were allowed here before."
      searchable
      limit={50}
      nothingFoundMessage="No node matches"
      data={data?.nodes.map(({ id, name }) => ({ value: id, label: name }))}
    />
  );
}

/** It asks the server as one types, since a cluster can have tens of thousands. */
function PartnerPicker({ clusterId, ownId, value, onChange }: PickerProps & { ownId: string }) {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 200);
  const [chosen, setChosen] = useState<Workload[]>([]);
  const found = useWorkloads(clusterId, { search }, { first: 20 }).data?.nodes ?? [];
  const known = new Map([...chosen, ...found].map((one) => [one.id, one]));
  known.delete(ownId);
  return (
    <MultiSelect
      label="Other workloads"
      description="They get the same rule. Leave it empty to join a group that has members already."
      searchable
      searchValue={typed}
      onSearchChange={setTyped}
      filter={({ options }) => options}
      hidePickedOptions
      nothingFoundMessage="No workload matches"
      data={[...known.values()].map(({ id, name, nodeName }) => ({
        value: id,
        label: `${name} on ${nodeName}`,
      }))}
      value={value}
      onChange={(ids) => {
        setChosen(ids.flatMap((id) => known.get(id) ?? []));
        onChange(ids);
      }}
    />
  );
}

function GroupFields() {
  const scopes = [
    { value: 'NODE', label: 'Node' },
    { value: 'ZONE', label: 'Zone' },
  ];
  return (
    <>
      <TextInput
        name="group"
        label="Group"
        placeholder="Such as databases"
        required
        withAsterisk={false}
      />
      <NativeSelect name="scope" label="By" data={scopes} />
      <Checkbox name="soft" label="Only a preference, which gives way when no node would be left" />
      <Checkbox name="acrossTenants" label="The group is not one tenant's" />
    </>
  );
}

export function RuleForm({ clusterId, workload, onChanged }: RuleProps) {
  const [kind, setKind] = useInputState('PINNED');
  const [partnerIds, setPartnerIds] = useState<string[]>([]);
  const [nodeIds, setNodeIds] = useState(
    workload.rules.find((rule) => rule.source === 'OPERATOR' && rule.nodeIds)?.nodeIds ?? [],
  );
  const isGroup = kind === 'APART' || kind === 'TOGETHER';

  function ruleIn({ group = '', scope, soft, acrossTenants }: Typed) {
    if (!isGroup) return kind === 'PINNED' ? { pinned: true } : { allowedNodeIds: nodeIds };
    const rule = {
      group: group.trim(),
      mode: kind,
      scope: scope as 'NODE' | 'ZONE',
      strict: !soft,
    } as const;
    return { affinity: [rule], acrossTenants: Boolean(acrossTenants) };
  }
  async function change(typed: Typed) {
    const workloadIds = [workload.id, ...(isGroup ? partnerIds : [])];
    const __args = { clusterId, workloadIds, ...ruleIn(typed) };
    onChanged(
      (await berth().mutate({ setWorkloadRules: { __args, ...RULE_CHANGE } })).setWorkloadRules,
    );
  }

  return (
    <ChangeForm
      submit="Add the rule"
      change={change}
      disabled={kind === 'ALLOWED_NODES' && nodeIds.length === 0}
    >
      <NativeSelect data-autofocus label="Rule" data={KINDS} value={kind} onChange={setKind} />
      {kind === 'ALLOWED_NODES' && (
        <NodePicker clusterId={clusterId} value={nodeIds} onChange={setNodeIds} />
      )}
      {isGroup && (
        <>
          <PartnerPicker
            clusterId={clusterId}
            ownId={workload.id}
            value={partnerIds}
            onChange={setPartnerIds}
          />
          <GroupFields />
        </>
      )}
      <Hint>A rule moves nothing by itself. It cancels the moves under way that it forbids.</Hint>
    </ChangeForm>
  );
}
