import { lopsided, skewed } from './support/clusters';
import {
  api,
  button,
  decide,
  expect,
  open,
  panel,
  PHONE,
  place,
  push,
  rows,
  test,
  visit,
} from './support/fixtures';

const ask = (clusterId, count) =>
  Promise.all(
    Array.from({ length: count }, (_, at) => place(clusterId, `vm-${at}`, { reserve: false })),
  );

test('Back returns to the same rows, at the row that was opened', async ({ page }) => {
  await push('busy', skewed());
  await ask('busy', 60);
  await open(page, '/history?clusterId=busy');
  const decisions = page.locator('table[aria-label="Decisions"] a');
  await expect(decisions).toHaveCount(50);

  await page.route('**/graphql', (route) =>
    route.request().postData().includes('endCursor') ? route.abort() : route.continue(),
  );
  const older = page.getByText('Show older decisions');
  await older.click();
  await expect(panel(page, 'Decisions').getByRole('alert')).toBeInViewport();
  await page.unrouteAll();
  await older.click();
  await expect(decisions).toHaveCount(60);

  const addresses = () => decisions.evaluateAll((links) => links.map(({ href }) => href));
  const before = await addresses();
  await decisions.nth(54).click();
  await expect(page.locator('main')).toContainText(/Would place.*nothing was placed or held/);
  await ask('busy', 15);
  await page.reload();
  await page.goBack();
  await expect(decisions.nth(54)).toBeFocused();
  await expect(decisions.nth(54)).toBeInViewport();
  expect(await addresses()).toEqual(before);

  await page.getByText('Show newer decisions').click();
  await expect(page).toHaveURL(/history\?clusterId=busy$/);
});

test('a search takes part of a name, and the filters follow the address, also on a phone', async ({
  page,
}) => {
  await push('gone', lopsided([]));
  const workloads = ['web-1', 'Billing-DB', 'web-2'].map((name) => ({
    name,
    cpuCores: 1,
    memoryMiB: 2048,
  }));
  await decide('place', { clusterId: 'gone', workloads, reserve: false });
  await place('gone', 'other', { reserve: false });
  await api().mutate({ deleteCluster: { __args: { clusterId: 'gone' }, id: true } });
  await page.setViewportSize(PHONE);
  await open(page, '/history?clusterId=gone');
  const decisions = rows(page, 'Decisions');
  await expect(decisions.first().getByText('Decided')).toBeInViewport({ ratio: 1 });

  const search = page.getByLabel('Search the history');
  await search.fill('never applied');
  await button(page, 'Clear').click();
  await expect(search).toHaveValue('');
  await button(page, 'Filters').click();
  await page.getByRole('combobox', { name: 'Cluster', exact: true }).selectOption('gone (removed)');
  await expect(decisions).toHaveCount(2);

  await page.getByLabel('From', { exact: true }).fill('2020-02-01');
  await page.getByLabel('Before', { exact: true }).fill('2020-01-01');
  await expect(page.getByRole('alert')).toHaveText('"From" must be earlier than "Before".');
  await page.getByLabel('Before', { exact: true }).fill('');
  await search.fill(' billing ');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/clusterId=gone&search=billing&from=2020-0/);
  await expect(decisions).toHaveCount(1);
  await decisions.getByRole('link').click();
  await expect(panel(page, 'Score breakdown')).toContainText(
    'WorkloadBilling-DBSize1 core, 2 GiB memory',
  );

  await visit(page, '/history?from=yesterday');
  await expect(page.getByRole('alert')).toContainText('from');
  await visit(page, '/history/00000000-0000-7000-8000-000000000000');
  await expect(page.getByText('There is no such decision')).toBeVisible();
});

test('a decision is explained, replayed and backtested', async ({ page }) => {
  await push('past', skewed());
  const first = await place('past', 'first');
  await place('past', 'second');
  await place('past', 'only asked', { reserve: false });
  await open(page, `/history/${first}`);

  await expect(rows(page, 'Candidates')).toContainText(['cpu-free Chosen', 'memory-free']);
  // Two nodes, with points for CPU, memory and storage.
  await expect(page.locator('.recharts-bar-rectangle path')).toHaveCount(6);
  await expect(rows(page, 'Rejections')).toContainText(['down']);
  await expect(panel(page, 'Story').getByRole('listitem')).toContainText(['Decision made']);

  const whyNot = panel(page, 'Why not this node?');
  for (const [node, answer] of [
    [' Memory-Free ', /on free CPU, with (\S+) points against (\S+)\..*Free CPU\1\2/],
    ['nowhere', /Not found.*nowhere/],
  ]) {
    await whyNot.getByLabel('Node', { exact: true }).fill(node);
    await page.keyboard.press('Enter');
    await expect(whyNot).toContainText(answer);
  }

  await page.getByRole('textbox', { name: 'CPU weight' }).fill('0');
  await button(page, 'Replay').click();
  await expect(page).toHaveURL(/replay=yes/);
  await page.reload();
  await expect(panel(page, 'Replay')).toContainText(
    /A different answer.*first on cpu-freefirst on memory-freeDiffers/,
  );

  await page.getByRole('link', { name: 'Backtest over a period' }).click();
  await button(page, 'Start the backtest').click();
  // The second had gone to memory-free already.
  await expect(panel(page, 'Result')).toContainText(
    /1 of 2 requests differently.*(Better|Worse) on.*Not tested: 1 request/,
  );
  await expect(page.locator('.recharts-line-curve')).toHaveCount(2);

  await page.getByRole('link', { name: 'Change and run again' }).click();
  await expect(page.getByRole('textbox', { name: 'CPU weight' })).toHaveValue('0');
  await page.getByLabel('Strategy', { exact: true }).selectOption('broken');
  await button(page, 'Start the backtest').click();
  await expect(page.locator('main')).toContainText(
    /Strategy failed.*broken failed on 2 of 2 requests/,
  );
  await expect(rows(page, 'Backtest comparison')).toHaveCount(0);

  await push('levelled', lopsided());
  await decide('rebalance', { clusterId: 'levelled' });
  await visit(page, '/backtests?clusterId=levelled&kind=REBALANCE&strategy=bruteforce');
  await button(page, 'Start the backtest').click();
  await expect(panel(page, 'Result')).toContainText(/of 1 rebalance differently.*Moves/);
});
