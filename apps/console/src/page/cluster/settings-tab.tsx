import { Checkbox, Group } from '@mantine/core';
import { useNavigate, useSearchParams } from 'react-router';
import type { Cluster } from '../api/clusters';
import { berth } from '../api/session';
import { useViewer } from '../api/viewer';
import { paths } from '../paths';
import { DataTable } from '../ui/data-table';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { FindInput, soughtIn } from '../ui/find-input';
import type { Typed } from '../ui/form';
import { JsonDetails, Panel } from '../ui/page';
import { Empty } from '../ui/states';
import { settingsOf } from './policy-rows';

function PolicyPanel({ policy }: Pick<Cluster, 'policy'>) {
  const [search] = useSearchParams();
  const settings = settingsOf(policy).filter(([name]) =>
    name.toLowerCase().includes(soughtIn(search)),
  );
  return (
    <Panel
      title="Policy in force"
      hint="With every default. It is changed in the server's configuration."
    >
      <Group>
        <FindInput aria-label="Find a setting" placeholder="Find a setting" />
      </Group>
      {settings.length === 0 ? (
        <Empty title="No setting matches" />
      ) : (
        <DataTable
          label="Policy"
          rows={settings}
          pageParam="page"
          columns={[
            { title: 'Setting', width: '40%', cell: ([name]) => name },
            { title: 'Value', cell: ([, value]) => <code>{value}</code> },
          ]}
        />
      )}
      <JsonDetails label="As JSON" value={policy} />
    </Panel>
  );
}

function DeletePanel({ clusterId }: { clusterId: string }) {
  const navigate = useNavigate();
  function change({ cancelWork }: Typed) {
    const __args = { clusterId, cancelWork: cancelWork !== undefined };
    return berth().mutate({ deleteCluster: { __args, id: true } });
  }
  const dialog = (
    <OperatorDialog label="Delete the cluster" title={`Delete ${clusterId}`} c="var(--bad)">
      <ChangeForm submit="Delete" danger change={change} onDone={() => navigate(paths.clusters())}>
        Berth will forget its cordons, rules, cooldowns and load history, and that cannot be undone.
        Its decisions stay in the history, and no machine is touched. The next push under this name
        starts a new cluster.
        <Checkbox
          name="cancelWork"
          label="Cancel its work"
          description="This ends its reservations and plans. Without it, a cluster that has any is kept."
        />
      </ChangeForm>
    </OperatorDialog>
  );
  return (
    <Panel title="Deletion" hint="For a pushed cluster that is no longer in use">
      <Group>{dialog}</Group>
    </Panel>
  );
}

export function SettingsTab({ cluster }: { cluster: Cluster }) {
  const isAdmin = useViewer().role === 'ADMIN';
  return (
    <>
      <PolicyPanel policy={cluster.policy} />
      {isAdmin && cluster.deletable && <DeletePanel clusterId={cluster.id} />}
    </>
  );
}
