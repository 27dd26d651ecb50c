import { growing, lopsided } from './support/clusters';
import {
  api,
  button,
  confirm,
  decide,
  execute,
  expect,
  open,
  panel,
  push,
  rows,
  test,
  visit,
} from './support/fixtures';

const dialog = (page) => page.getByRole('dialog');
const standing = (page) => page.locator('h1 + .status');
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

async function report(page, what, opener = 'Report') {
  await button(page, opener).first().click();
  await page.getByRole('radio', { name: what }).check();
  await button(page, 'Send the report').click();
  await expect(dialog(page)).toHaveCount(0);
}

async function openForm(page, name) {
  await button(page, 'More plans').click();
  await page.getByRole('menuitem', { name }).click();
}

/** Its nodes' ids are not their names. */
function named(placed) {
  const { nodes, workloads } = lopsided(Object.keys(placed));
  return {
    nodes: nodes.map((node) => ({ ...node, name: `host-${node.id}` })),
    workloads: workloads.map((one) => ({ ...one, name: `vm-${one.id}`, nodeId: placed[one.id] })),
  };
}

test('an evacuation ends by saying what is on its node, and one with no moves cordons', async ({
  page,
}) => {
  await push('moving', named({ 1: 'a' }));
  await open(page, '/clusters/moving?plan=evacuate&nodes=a');
  await expect(dialog(page)).toContainText('host-a');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Load per node').first()).toContainText(/host-a.*13% → 0%/);
  await button(page, 'Execute').click();
  await expect(dialog(page)).toContainText(
    /cordons host-a\..*copying 8 GiB.*waits for your client/,
  );
  await button(page, 'Execute the plan').click();
  await expect(rows(page, 'Steps')).toContainText([/Move vm-1 from host-a.*Awaiting client/]);

  await push('moving', named({ 1: 'b', 2: 'a' }));
  await report(page, 'The workload has moved');
  await expect(standing(page)).toHaveText('Node not empty');
  await expect(rows(page, 'Still there')).toContainText([/vm-2.*came after the plan was made/]);
  await follow(page, 'Plans');
  await page.getByRole('combobox', { name: 'Cluster' }).selectOption('moving');
  await expect(rows(page, 'Latest plans')).toContainText([/Node not empty.*1 succeeded/]);

  await visit(page, `/plans/${await decide('evacuate', { clusterId: 'moving', nodeIds: ['c'] })}`);
  await expect(panel(page, 'Result')).toContainText('Nothing is cordoned until this is executed');
  await confirm(page, 'Execute', 'Execute the plan');
  await expect(panel(page, 'What is left')).toContainText('host-c is empty. That is by');
  const { cluster } = await api().query({
    cluster: { __args: { id: 'moving' }, nodes: { status: true } },
  });
  expect(cluster.nodes.map(({ status }) => status)).toEqual(['CORDONED', 'READY', 'CORDONED']);
});

test('a dialog never claims that nothing has changed, nor a failed plan its promise', async ({
  page,
}) => {
  await push('racing', lopsided(['w1', 'w2']));
  const id = await decide('evacuate', { clusterId: 'racing', nodeIds: ['a'] });
  await open(page, `/plans/${id}`);

  // The page's own Execute never arrives, and someone else's gets in just before its cancel.
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/graphql', async (route) => {
    const body = route.request().postData();
    if (body.includes('execute(')) return released.then(() => route.abort());
    if (body.includes('cancel(')) await execute(id);
    return route.continue();
  });
  await confirm(page, 'Execute', 'Execute the plan');
  await button(page, 'Back').click();
  await expect(panel(page, 'Result')).toContainText('Berth has not answered yet');
  await button(page, 'Cancel plan').click();
  await expect(dialog(page)).toContainText('it may have begun');
  release();
  await button(page, 'Discard the plan').click();
  await expect(dialog(page).getByRole('alert')).toContainText('nothing was cancelled');
  await expect(button(page, 'Cancel the plan')).toBeVisible();
  await button(page, 'Back').click();

  await report(page, 'It has not moved');
  await confirm(page, 'Cancel plan', 'Cancel the plan');
  await expect(standing(page)).toHaveText('Failed');
  await expect(panel(page, 'Result')).toContainText(
    '0 of 2 steps succeeded, 1 failed, 1 cancelled',
  );
  await expect(page.getByText('will empty')).toBeHidden();
  await expect(rows(page, 'Load per node').first()).toContainText('25% → 25%');
  await expect(panel(page, 'What is left')).toContainText('a is not empty. 2 workloads are there');
  await follow(page, 'Plan again');
  await expect(page).toHaveURL(/plan=evacuate&nodes=a$/);
});

test('a maintenance is unblocked, handed over, halted and resumed', async ({ page }) => {
  const { nodes, workloads } = lopsided(['fixed']);
  await push('patching', { nodes, workloads: [{ ...workloads[0], pinned: true }] });
  await open(page, '/clusters/patching?plan=maintain&nodes=a,b');
  await button(page, 'Make the plan').click();
  await button(page, 'Unblock').click();
  await dialog(page).getByLabel('fixed').selectOption('May stay');
  await button(page, 'Make a new plan').click();
  const turns = panel(page, 'Nodes in turn').getByRole('listitem');
  await expect(turns).toContainText([/1\. a.*Left on it: fixed/, '2. b']);

  await confirm(page, 'Execute', 'Execute the plan');
  await confirm(page, 'Begin the service', 'Begin');
  await expect(page.getByText('admin has begun its service')).toBeVisible();
  await expect(rows(page, 'Steps').nth(1)).toContainText('Waits for');
  await report(page, 'The service failed', 'Report the service');
  await expect(standing(page)).toHaveText('Halted');
  await expect(turns).toContainText(['Failed', 'Not serviced']);

  await follow(page, 'Resume');
  await button(page, 'Make the plan').click();
  await expect(turns).toContainText([/1\. a.*Not begun.*fixed/, '2. b']);
});

test('a number field keeps what was typed, and a form is in its address', async ({ page }) => {
  await push('shrinking', lopsided());
  await open(page, '/clusters/shrinking');
  await button(page, 'Rebalance').click();
  await page.getByLabel('Only above an imbalance of').fill('30');
  await button(page, 'Make the plan').click();
  await expect(page.getByRole('alert')).toContainText('must be at most 1');
  await page.getByLabel('Only above an imbalance of').fill('0');
  await page.getByLabel('Most moves').fill('2');
  await page.getByLabel('Strategy').selectOption('topsis');
  await expect(page).toHaveURL(/plan=rebalance&threshold=0&moves=2&strategy=topsis/);
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Steps')).toHaveCount(2);

  await follow(page, 'shrinking');
  await openForm(page, 'Scale in');
  const count = page.getByLabel('Nodes to remove');
  await count.clear();
  await count.pressSequentially('1.5\n');
  await expect(count).toHaveValue('1.5');
  await expect(dialog(page)).toContainText('Enter a whole number.');
  await count.fill('1');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Nodes per pool')).toContainText(['3 → 2 nodes']);
  await button(page, 'Execute').click();
  await expect(dialog(page)).toContainText(/deletes no machine.*Remove b/);
  await button(page, 'Execute the plan').click();
  await report(page, 'The machine is terminated');
  await expect(standing(page)).toHaveText('Succeeded');
});

test('disk moves show each storage, and a consolidation its saving and what waits', async ({
  page,
}) => {
  const size = { cpuCores: 8, memoryMiB: 16_384 };
  const disks = [100, 800].map((sizeGiB) => ({ storage: 'ceph', sizeGiB }));
  const flavors = Object.entries({ dear: 1, cheap: 0.25 }).map(([id, price]) => ({
    id,
    price,
    ...size,
  }));
  const nodes = [{ id: 'a', poolId: 'web', flavorId: 'dear', ...size }];
  const web = { id: 'web', nodeId: 'a', cpuCores: 1, memoryMiB: 1024 };
  const storages = ['ceph', 'nfs'].map((id) => ({ id, shared: true, totalGiB: 1000 }));
  await push('full', { nodes, storages, workloads: [{ ...web, disks }] });
  await open(page, '/clusters/full?plan=balance-storage');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Use per storage')).toContainText(['90% → 80%', '0% → 10%']);
  await confirm(page, 'Execute', 'Execute the plan');
  await report(page, 'The disk has moved');
  await expect(standing(page)).toHaveText('Succeeded');

  await push('dear', { nodes, workloads: [web], pools: [{ id: 'web', flavors }] });
  await visit(page, '/clusters/dear?plan=consolidate');
  await button(page, 'Make the plan').click();
  await expect(panel(page, 'Result')).toContainText('Saving0.75 an hour (75%)');
  await confirm(page, 'Execute', 'Execute the plan');
  await expect(rows(page, 'Steps').last()).toContainText(/Remove a.*Waits for step/);
  await report(page, 'It failed for another reason');
  await expect(standing(page)).toHaveText('Failed');
  await expect(rows(page, 'Nodes per pool')).toContainText([/1 → 1 node.*None/]);
});

test('a sold-out order falls back, and the first plan is judged by its fallback', async ({
  page,
}) => {
  await push('growing', growing());
  await open(page, '/clusters/growing?plan=scale-out');
  await button(page, 'Make the plan').click();
  await expect(panel(page, 'Result')).toContainText('Cost0.42 an hour');
  await confirm(page, 'Execute', 'Execute the plan');
  await report(page, 'Sold out');
  const chain = panel(page, 'Fallback chain').getByRole('listitem');
  await expect(chain).toContainText([/1 × first/, /1 × second/]);
  await expect(standing(page)).toHaveText('Awaiting client');
  await follow(page, 'Its fallback');
  await report(page, 'The nodes were added');
  await page.goBack();
  await expect(standing(page)).toHaveText('Succeeded by fallback');

  await visit(page, '/clusters/growing?plan=scale-out&pool=pool&count=3');
  await dialog(page).getByLabel('Flavor', { exact: true }).selectOption('first');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Steps')).toContainText(['Order 3 × first']);
});
