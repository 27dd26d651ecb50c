import type { Plan, ScaleOutPlan } from '../api/decisions';
import { plural, words } from '../format';
import { TablePanel, type TablePanelProps } from '../ui/data-table';
import { Notice, Tag } from '../ui/status';
import { Blockers } from './blockers';
import { listed } from './describe';

type Props = Omit<TablePanelProps<{ workload: string; reason: string }>, 'columns'>;

function Workloads(panel: Props) {
  return (
    <TablePanel
      {...panel}
      pageSize={10}
      columns={[
        { title: 'Workload', width: '25%', cell: ({ workload }) => workload },
        { title: 'Why', cell: ({ reason }) => reason },
      ]}
    />
  );
}

function Flavors({ flavors }: Pick<ScaleOutPlan, 'flavors'>) {
  return (
    <TablePanel
      label="Flavors"
      hint="How each fared when the plan was made"
      rows={flavors}
      columns={[
        { title: 'Pool', cell: ({ poolId }) => poolId },
        { title: 'Flavor', cell: ({ flavorId }) => flavorId },
        { title: 'Zone', cell: ({ zone }) => <span className="nowrap">{zone ?? 'Any'}</span> },
        {
          title: 'Verdict',
          cell: ({ code }) => (
            <Tag tone={code === 'ORDERED' ? 'busy' : 'plain'}>
              {code === 'ORDERED' ? 'Chosen' : words(code)}
            </Tag>
          ),
        },
        { title: 'Why', cell: ({ reason }) => reason },
      ]}
    />
  );
}

/** What a plan found beside its steps. */
export function Findings({ plan }: { plan: Plan }) {
  if (plan.__typename === 'MaintenanceDecision') return <Blockers plan={plan} />;
  if ('stranded' in plan) {
    return (
      <Workloads
        label="Stranded workloads"
        hint="They had to move, and the plan found no way"
        pageParam="strandedPage"
        rows={plan.stranded.map(({ workloadName, nodeName, reason }) => ({
          workload: `${workloadName} on ${nodeName}`,
          reason,
        }))}
      />
    );
  }
  return (
    <>
      {plan.unchecked.map(({ constraint, count, exampleNames }) => (
        <Notice key={constraint} tone="warn" title={`Not checked: ${constraint}.`}>
          It concerns {plural(count, 'workload')}, such as {exampleNames.join(', ')}.
        </Notice>
      ))}
      {'unpriced' in plan && plan.unpriced.length > 0 && (
        <Notice tone="warn" title="Some nodes have no price, and so stay.">
          Give the flavors of {listed(plan.unpriced.map(({ nodeName }) => nodeName))} a price.
        </Notice>
      )}
      {plan.__typename === 'ScaleOutDecision' && (
        <>
          <Workloads label="Unhoused workloads" hint="They get no node" rows={plan.unhoused} />
          <Flavors flavors={plan.flavors} />
          <Workloads
            label="Set aside"
            hint="They need no further node"
            rows={plan.setAside.map(({ workload, nodeName }) => ({
              workload,
              reason: `${nodeName ?? 'A node that is on order'} has room for it.`,
            }))}
          />
        </>
      )}
    </>
  );
}
