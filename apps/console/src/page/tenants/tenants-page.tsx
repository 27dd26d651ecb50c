import { Link, useSearchParams } from 'react-router';
import { useTenants, type Tenant } from '../api/tenants';
import { useViewer } from '../api/viewer';
import { naturalOrder } from '../format';
import { paths } from '../paths';
import { DataTable } from '../ui/data-table';
import { FindInput, soughtIn } from '../ui/find-input';
import { Hint, Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { tightestOf, USUAL_RESOURCES } from './quotas';
import { TenantView } from './tenant-view';
import { columnsOfUse, describeTightest, Standing } from './use-figures';

const NO_TENANTS = (
  <Empty title="There are no tenants yet">
    A tenant shows here once a request names it, or the configuration gives it a quota.
  </Empty>
);

function TenantTable({ tenants, find }: { tenants: readonly Tenant[]; find: string }) {
  const rows = tenants
    .filter(({ id }) => id.toLowerCase().includes(find))
    .map((tenant) => ({ tenant, share: tightestOf(tenant)?.share ?? -1 }))
    .sort((a, b) => b.share - a.share || naturalOrder(a.tenant.id, b.tenant.id))
    .map(({ tenant }) => tenant);
  if (rows.length === 0) return <Empty title="No tenant matches" />;
  return (
    <DataTable
      label="Tenants"
      rows={rows}
      rowKey={({ id }) => id}
      pageSize={25}
      pageParam="page"
      columns={[
        {
          title: 'Tenant',
          cell: ({ id }) => (
            <Link className="row-link" to={paths.tenant(id)} onClick={() => scrollTo(0, 0)}>
              {id}
            </Link>
          ),
        },
        {
          title: 'Fullest quota',
          cell: (tenant) => (
            <>
              <Standing tenant={tenant} />
              <Hint>{describeTightest(tenant)}</Hint>
            </>
          ),
        },
        ...columnsOfUse(USUAL_RESOURCES, ({ total }: Tenant) => total),
      ]}
    />
  );
}

function AllTenants() {
  const [search] = useSearchParams();
  return (
    <Page
      title="Tenants"
      lead="What each customer uses, against its quotas. Quotas are set in the configuration."
    >
      <Panel
        title="Use in all clusters"
        hint="Those nearest to a quota come first"
        actions={<FindInput aria-label="Find a tenant" placeholder="Find a tenant" />}
      >
        <Loaded query={useTenants()} rows={8} empty={NO_TENANTS}>
          {(tenants) => <TenantTable tenants={tenants} find={soughtIn(search)} />}
        </Loaded>
      </Panel>
    </Page>
  );
}

export function TenantsPage() {
  const [search] = useSearchParams();
  const id = useViewer().tenant ?? search.get('tenant');
  return id ? <TenantView key={id} id={id} /> : <AllTenants />;
}
