import { growing, lopsided, skewed, thousand } from './support/clusters';
import {
  api,
  button,
  confirm,
  decide,
  execute,
  expect,
  newToken,
  open,
  panel,
  PHONE,
  place,
  push,
  rows,
  test,
  tile,
  visit,
} from './support/fixtures';

const link = (scope, name) => scope.getByRole('link', { name, exact: true });
const mutate = (mutation, __args) => api().mutate({ [mutation]: { __args, id: true } });

async function stepsOf(id) {
  const { decision } = await api().query({ decision: { __args: { id }, steps: { id: true } } });
  return decision.steps;
}

async function find(page, text) {
  await page.getByLabel('Find anything').fill(text);
  await page.keyboard.press('Enter');
}

test('the overview says what needs attention, and each finding leads to its fix', async ({
  page,
}) => {
  await push('waits', growing());
  await push('closed', { nodes: [{ id: 'a', cpuCores: 4, memoryMiB: 4096, status: 'cordoned' }] });
  await push('failing', lopsided(['w1']));
  const plan = await decide('evacuate', { clusterId: 'failing', nodeIds: ['a'] });
  await execute(plan);
  await mutate('reportAction', { id: (await stepsOf(plan))[0].id, result: 'FAILED' });
  const { secret } = await newToken('OPERATOR', { clusterIds: ['waits', 'closed', 'failing'] });

  await open(page, '/', secret);
  const findings = panel(page, 'Needs attention');
  await expect(findings).toContainText(
    /No node is ready.*A plan has failed.*Workloads are pending/,
  );
  await expect(page.getByText('Healthy')).toHaveCount(0);
  await expect(link(findings, 'Open the plan')).toHaveAttribute('href', `/plans/${plan}`);
  await link(findings, 'Plan a scale-out').click();
  await expect(page.getByRole('dialog')).toContainText('Plan a scale-out');
});

test('a cluster lists its plans, and is paused and resumed on its page', async ({ page }) => {
  await push('advised', lopsided());
  await open(page, '/clusters/advised?tab=automation');
  const plans = panel(page, 'Plans');
  const review = await link(plans, 'Review the rebalance').getAttribute('href');
  await execute(review.split('/').at(-1));

  await confirm(page, 'Pause', 'Pause');
  await expect(page.locator('main')).toContainText('Automation is paused');
  await expect(plans).toContainText(/Move w\d from a to .*awaiting client/);
  await confirm(page, 'Resume', 'Resume');
  await expect(button(page, 'Pause')).toBeVisible();
});

test("a node shows Berth's cordon apart from its backend's, and keeps the focus", async ({
  page,
}) => {
  const { nodes, storages } = skewed();
  await push('keys', {
    storages,
    nodes: [...nodes, { ...nodes[0], id: 'kept', status: 'cordoned' }],
  });
  await place('keys', 'held', {
    workloads: [{ name: 'held', cpuCores: 4, memoryMiB: 8192, disks: [{ sizeGiB: 100 }] }],
  });
  for (const nodeId of ['down', 'kept']) await mutate('cordonNode', { clusterId: 'keys', nodeId });
  await open(page, '/clusters/keys');
  await expect(tile(page, 'cpu-free')).toContainText(
    'CPU 6% + 25%Memory 61% + 13%Storage 25% + 10%',
  );
  await expect(tile(page, 'down')).toContainText('OfflineCordoned');

  await tile(page, 'cpu-free').focus();
  for (const key of ['End', 'Enter']) await page.keyboard.press(key);
  await expect(panel(page, 'memory-free')).toContainText('12 cores used, of 16 cores');
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type('bad fan\n');
  await expect(panel(page, 'memory-free')).toContainText('Cordoned in Berth. bad fan');
  await expect(button(page, 'Uncordon')).toBeFocused();

  await tile(page, 'kept').click();
  await button(panel(page, 'kept'), 'Uncordon').click();
  await expect(page.getByRole('dialog')).toContainText('Its backend reports it as cordoned');
  await button(page.getByRole('dialog'), 'Uncordon').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(panel(page, 'kept')).not.toContainText('Cordoned in Berth');
  await expect(panel(page, 'kept')).toContainText('Cordoned in its backend');
});

test('a node that is removed on purpose is no fault, and goes by its name', async ({ page }) => {
  const spare = {
    id: '6f1c2a90',
    name: 'spare',
    cpuCores: 4,
    memoryMiB: 4096,
    labels: { go: 'yes' },
  };
  const { nodes } = lopsided();
  await push('smaller', { nodes: [...nodes, spare] });
  const plan = await decide('scaleIn', {
    clusterId: 'smaller',
    count: 1,
    nodeSelector: spare.labels,
  });
  await execute(plan);
  await open(page, '/clusters/smaller');
  await expect(panel(page, 'Needs attention')).toContainText('spare waits for you to drain');
  await expect(page.getByText('Healthy')).toHaveCount(0);
  await expect(page.locator('main')).not.toContainText(spare.id);

  await mutate('reportAction', { id: (await stepsOf(plan))[0].id, result: 'SUCCEEDED' });
  await push('smaller', { nodes: [...nodes, { ...spare, status: 'offline' }] });
  await page.reload();
  await expect(tile(page, spare.id)).toContainText('Removed');
  await expect(page.getByText('Healthy')).toBeVisible();
  await expect(page.locator('main')).toContainText('Nodes ready3 of 3');
});

test('a search leads to a VM, whose rules can be edited', async ({ page }) => {
  await push('ruled', lopsided(['Ledger-db-1', 'Ledger-db-2']));
  const placed = await place('ruled', 'ledger-web', { reserve: false });
  await open(page, '/clusters/ruled?node=a');
  await expect(link(panel(page, 'a'), 'Ledger-db-2')).toBeVisible();

  await find(page, ' LEDGER ');
  await expect(rows(page, 'Decisions').getByRole('link')).toHaveAttribute(
    'href',
    new RegExp(placed),
  );
  await link(page, 'Ledger-db-1').click();
  await confirm(page, 'Add a rule', 'Add the rule');
  await expect(page.locator('main')).toContainText(/It cannot move.*pinned/);
  await expect(panel(page, 'History')).toContainText('pinned');
  await confirm(page, 'Remove', 'Remove the rule');
  await expect(panel(page, 'Rules')).toContainText('It has no rules');

  await button(page, 'Add a rule').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Rule', { exact: true }).selectOption('APART');
  await dialog.getByLabel('Other workloads').first().fill('DB-2');
  await page.getByRole('option', { name: 'Ledger-db-2 on a' }).click();
  await dialog.getByLabel('Group', { exact: true }).fill('db');
  await page.keyboard.press('Enter');
  await expect(panel(page, 'Rules')).toContainText(/is broken now.*Apart in "db"/);
});

test('a scenario is kept in the address, and the load has a history', async ({ page }) => {
  const { nodes, workloads } = lopsided();
  await push('fragile', { nodes: [nodes[0], { ...nodes[1], memoryMiB: 16_384 }], workloads });
  await open(page, '/clusters/fragile');
  await link(panel(page, 'Failover'), 'a').click();
  const outcome = panel(page, 'What would happen');
  await expect(outcome).toContainText(/\d workloads would have no node/);

  await page.getByLabel('Nodes to add').fill('1');
  await page.getByLabel('Cores of each').fill('16');
  await page.getByLabel('GiB of each').fill('64');
  await button(page, 'Try it').click();
  await expect(page).toHaveURL(/lose=a&add=1&cores=16&memory=64/);
  await expect(outcome).toContainText('Every workload would have a node');
  await page.goBack();
  await expect(page.getByLabel('Nodes to add')).toHaveValue('');

  await link(page, 'Capacity').click();
  await expect(panel(page, 'Load over time').locator('.recharts-line-dots')).toHaveCount(4);
  await expect(rows(page, 'Forecast').first()).toContainText('Too early to say');
});

test('a cluster opens whatever its name, and an admin deletes a pushed one', async ({ page }) => {
  for (const id of ['a%2Fb', '..']) {
    await push(id, lopsided([id]));
    await open(page, `/clusters?find=${encodeURIComponent(id)}`);
    await link(page, id).click();
    await tile(page, 'a').click();
    await link(panel(page, 'a'), id).click();
    await page.reload();
    await expect(page.locator('main')).toContainText(`A VM on a, in ${id}`);
  }
  await visit(page, '/clusters/@..?tab=settings');
  await expect(rows(page, 'Policy').first()).toBeVisible();
  await confirm(page, 'Delete the cluster', 'Delete');
  await expect(link(page, 'a%2Fb').or(link(page, 'demo')).first()).toBeVisible();
  expect(await api().query({ cluster: { __args: { id: '..' }, id: true } })).toEqual({
    cluster: null,
  });
});

test("on a phone a node's panel comes into view, and long names keep their ends", async ({
  page,
}) => {
  const nodes = Array.from({ length: 12 }, (_, at) => ({
    id: `n${at}`,
    name: `${'rack-'.repeat(38)}${at}`,
    cpuCores: 4,
    memoryMiB: 4096,
  }));
  await push('pocket', { nodes });
  await page.setViewportSize(PHONE);
  await open(page, '/clusters/pocket');
  await expect(tile(page, 'n11')).toContainText(/….*rack-11/);
  await tile(page, 'n11').click();
  await expect(page.getByRole('heading', { name: nodes[11].name })).toBeInViewport();
  await button(page, 'Close the node').click();
  await expect(tile(page, 'n11')).toBeFocused();
});

test('the heat map holds 1,000 nodes, and finds one among them', async ({ page }) => {
  await push('large', thousand());
  await open(page, '/clusters/large?sort=load');
  const tiles = page.locator('.tile');
  await expect(tiles).toHaveCount(1000);
  expect((await page.locator('.heat-map').boundingBox()).height).toBeLessThan(900);
  await expect(tiles.first()).toHaveText('99');
  await expect(tile(page, 'n21')).toHaveText('?');
  await expect(tile(page, 'n13')).toHaveAttribute('aria-label', /Offline/);

  await tiles.first().click();
  await expect(page).toHaveURL(/node=n777/);
  await page.keyboard.press('ArrowDown');
  // Both are measured at once, since the node's panel may scroll the page.
  const [first, below] = await page
    .locator('.tile:first-child, .tile:focus')
    .evaluateAll((both) => both.map((one) => one.getBoundingClientRect().toJSON()));
  expect(below.x).toBe(first.x);
  expect(below.y).toBeGreaterThan(first.y);

  await page.getByLabel('Find nodes').fill('n99');
  await expect(tiles).toHaveCount(11);
  await expect(page).toHaveURL(/find=n99/);
  await expect(tile(page, 'n999')).toContainText('Memory');
});
