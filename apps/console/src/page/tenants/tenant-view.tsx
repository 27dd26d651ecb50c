import { Button } from '@mantine/core';
import { Link } from 'react-router';
import { useDecisions } from '../api/decisions';
import { useTenant, type Tenant } from '../api/tenants';
import { useIsTenant } from '../api/viewer';
import { ExportPanel } from '../audit/export-panel';
import { DecisionTable } from '../history/decision-table';
import { paths } from '../paths';
import { TablePanel } from '../ui/data-table';
import { Hint, Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { labelOf, tightestOf } from './quotas';
import { columnsOfUse, describeTightest, Standing, Use } from './use-figures';

function Figures({ tenant }: { tenant: Tenant }) {
  const { total, clusters } = tenant;
  const resources = new Set(
    clusters.flatMap((one) => one.resources.map(({ resource }) => resource)),
  );
  return (
    <>
      {(tightestOf(tenant)?.share ?? 0) >= 1 && (
        <Notice tone="bad" title={`${describeTightest(tenant)}.`}>
          A request that needs more of it is refused.
        </Notice>
      )}
      <Panel title="In all" hint="Its workloads, running or stopped, and its holds">
        <div className="fields uses">
          {total.map((use) => (
            <div key={use.resource}>
              <Hint>{labelOf(use.resource)}</Hint>
              <Use use={use} />
            </div>
          ))}
        </div>
      </Panel>
      <TablePanel
        label="By cluster"
        hint="A cluster can have a quota of its own"
        rows={clusters}
        pageParam="page"
        columns={[
          { title: 'Cluster', cell: ({ clusterId }) => clusterId },
          ...columnsOfUse([...resources], (one: Tenant['clusters'][number]) => one.resources),
        ]}
      />
    </>
  );
}

/** For a tenant's token, this is the landing page. */
export function TenantView({ id }: { id: string }) {
  const isOwn = useIsTenant();
  const query = useTenant(id);
  const decisions = useDecisions({ tenant: id }, 5);
  const tenant = query.data?.nodes[0];
  return (
    <Page
      title={id}
      badge={tenant && <Standing tenant={tenant} />}
      lead="What this tenant uses, against its quotas."
      actions={
        !isOwn && (
          <Button component={Link} to="/tenants">
            All tenants
          </Button>
        )
      }
    >
      <Loaded query={query}>{({ nodes: [found] }) => found && <Figures tenant={found} />}</Loaded>
      <Panel
        title="Latest decisions"
        actions={<Link to={paths.history(isOwn ? undefined : { tenant: id })}>All of them</Link>}
      >
        <DecisionTable label="Latest decisions" query={decisions}>
          <Empty title="Nothing has been decided for this tenant" />
        </DecisionTable>
      </Panel>
      <ExportPanel tenant={id} />
    </Page>
  );
}
