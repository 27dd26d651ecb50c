import { usePresent } from '../../api/plan-context';
import { number, plural } from '../../format';
import { DataTable } from '../../ui/data-table';
import { Hint, Panel } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { listed } from '../describe';
import { hasEffect } from '../standing';
import { ROWS_PER_PAGE, type PictureProps } from './comparison';
import { poolChangesOf, type ScalingPlan } from './pool-changes';

type Change = ReturnType<typeof poolChangesOf>[number];

/** Up to this many nodes each get a block of their own. A larger pool is one bar. */
const MOST_BLOCKS = 60;
const SIGNS = { stays: '', goes: '−', comes: '+' };

function Blocks({ before, going, added }: Change) {
  const counts = { stays: before - going.length, goes: going.length, comes: added };
  const isBar = before + added > MOST_BLOCKS;
  return (
    <div className="blocks" data-bar={isBar || undefined} aria-hidden>
      {(['stays', 'goes', 'comes'] as const).flatMap((fate) =>
        Array.from({ length: isBar ? Math.min(1, counts[fate]) : counts[fate] }, (_, at) => (
          <span
            key={`${fate}${at}`}
            data-fate={fate}
            style={isBar ? { flexGrow: counts[fate] } : {}}
          >
            {SIGNS[fate]}
          </span>
        )),
      )}
    </div>
  );
}

function Changes({ going, coming }: Change) {
  const homes = [...new Set(going.flatMap((one) => one.homes).map(({ nodeName }) => nodeName))];
  const orders = coming.map(
    ({ count, flavorId, zone }) => `${count} × ${flavorId}${zone ? ` in ${zone}` : ''}`,
  );
  return (
    <>
      {going.length > 0 && <div>Removes {listed(going.map(({ nodeName }) => nodeName))}</div>}
      {coming.length > 0 && <div>Adds {listed(orders)}</div>}
      {homes.length > 0 && <Hint>There is room for the work on {listed(homes)}.</Hint>}
      {going.length + coming.length === 0 && 'None'}
    </>
  );
}

export function PoolSizes({ plan, standing }: PictureProps<ScalingPlan>) {
  const present = usePresent(plan.clusterId, hasEffect(plan));
  if (!hasEffect(plan)) return null;
  return (
    <Panel
      title="Before and after"
      hint={
        standing === 'NOT_EXECUTED'
          ? 'The pools that it changes'
          : 'Steps that failed or were cancelled are left out. The other nodes are counted as they are now.'
      }
    >
      <Loaded query={present} rows={2} empty={<Hint>The cluster has been removed.</Hint>}>
        {({ nodes }) => (
          <DataTable
            label="Nodes per pool"
            pageSize={ROWS_PER_PAGE}
            pageParam="rowsPage"
            rows={poolChangesOf(plan, nodes)}
            columns={[
              { title: 'Pool', width: '16%', cell: ({ poolId }) => poolId ?? 'No pool' },
              {
                title: 'Size',
                width: '44%',
                cell: (change) => (
                  <>
                    {number(change.before)} → <strong>{plural(change.after, 'node')}</strong>
                    <Blocks {...change} />
                  </>
                ),
              },
              { title: 'Changes', cell: (change) => <Changes {...change} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
