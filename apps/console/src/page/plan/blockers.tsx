import { NativeSelect } from '@mantine/core';
import { useState } from 'react';
import type { MaintenancePlan } from '../api/decisions';
import { DataTable } from '../ui/data-table';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { Hint, Panel } from '../ui/page';
import { NodeLink } from './node-link';
import { askForPlan, useOpenPlan } from './request/ask';
import { REQUESTS } from './request/requests';

const FATES = [
  { value: '', label: 'Blocks its node' },
  { value: 'mayShutDown', label: 'May be shut down' },
  { value: 'mayStay', label: 'May stay' },
];

const workloadsIn = ({ blockers }: MaintenancePlan) =>
  blockers.flatMap(({ workloadId: id, ...blocker }) => (id === null ? [] : { ...blocker, id }));

function UnblockForm({ plan }: { plan: MaintenancePlan }) {
  const [forAll, setForAll] = useState('');
  const [own, setOwn] = useState<ReadonlyMap<string, string>>(new Map());
  const fateOf = (id: string) => own.get(id) ?? forAll;
  const workloads = workloadsIn(plan);
  const ids = [...new Set(workloads.map(({ id }) => id))];

  function ask() {
    const request = plan.request as Record<string, string[] | null | undefined>;
    const named = (fate: string) => [
      ...(request[fate] ?? []),
      ...ids.filter((id) => fateOf(id) === fate),
    ];
    const [mayStay, mayShutDown] = ['mayStay', 'mayShutDown'].map(named);
    return askForPlan(REQUESTS.maintain, {
      ...request,
      mayStay,
      mayShutDown,
      idempotencyKey: null,
    });
  }
  return (
    <ChangeForm
      submit="Make a new plan"
      change={ask}
      onDone={useOpenPlan()}
      disabled={!ids.some(fateOf)}
    >
      One that may be shut down is started again once its node is back. One that may stay is left as
      it is, so a reboot takes it down.
      <NativeSelect
        label="All of them"
        data={FATES}
        value={forAll}
        onChange={({ target }) => {
          setForAll(target.value);
          setOwn(new Map());
        }}
      />
      <DataTable
        label="Workloads that cannot move"
        pageSize={8}
        rows={workloads}
        columns={[
          {
            title: 'Workload',
            cell: ({ workloadName, nodeName }) => (
              <>
                {workloadName} <Hint>on {nodeName}</Hint>
              </>
            ),
          },
          {
            title: 'If it cannot move',
            cell: ({ id, workloadName }) => (
              <NativeSelect
                size="xs"
                aria-label={workloadName ?? id}
                data={FATES}
                value={fateOf(id)}
                onChange={({ target }) => setOwn(new Map(own).set(id, target.value))}
              />
            ),
          },
        ]}
      />
    </ChangeForm>
  );
}

export function Blockers({ plan }: { plan: MaintenancePlan }) {
  if (plan.blockers.length === 0) return null;
  const isUntouched = plan.services.every(({ status }) => status === 'PLANNED');
  return (
    <Panel
      title="Blocked nodes"
      hint="They are not serviced"
      actions={
        isUntouched &&
        workloadsIn(plan).length > 0 && (
          <OperatorDialog label="Unblock" title="Let workloads stay, or be shut down">
            <UnblockForm plan={plan} />
          </OperatorDialog>
        )
      }
    >
      <DataTable
        label="Blocked nodes"
        pageSize={10}
        pageParam="blockedPage"
        rows={plan.blockers}
        columns={[
          {
            title: 'Node',
            width: '20%',
            cell: (blocker) => <NodeLink clusterId={plan.clusterId} {...blocker} />,
          },
          { title: 'Why', cell: ({ reason }) => reason },
        ]}
      />
    </Panel>
  );
}
