import { growing, lopsided } from './support/clusters';
import {
  api,
  button,
  confirm,
  expect,
  open,
  panel,
  push,
  rows,
  test,
  tile,
  visit,
} from './support/fixtures';

async function report(page, what) {
  await button(page, 'Report').first().click();
  await page.getByRole('radio', { name: what }).check();
  await button(page, 'Send the report').click();
}

test('an evacuation is confirmed, followed live, reported and cancelled', async ({ page }) => {
  await push('moving', lopsided(['w1', 'w2', 'w3']));
  const heard = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => heard.push(payload)),
  );
  await open(page, '/clusters/moving?node=a');
  await confirm(page, 'Evacuate node', 'Make the plan');
  await expect(rows(page, 'Load per node').first()).toContainText('38% → 0%');

  await button(page, 'Execute').click();
  await expect(page.getByRole('dialog')).toContainText(
    /cordons a\..*3 workloads will move, copying 24 GiB.*waits for your client/,
  );
  const actions = { __args: { clusterId: 'moving' }, id: true, status: true };
  const stored = (await api().query({ actions })).actions;
  expect(stored.map(({ status }) => status)).toEqual(Array(3).fill('PLANNED'));
  await button(page, 'Execute the plan').click();
  await expect(panel(page, 'Steps')).toContainText('3 awaiting client');

  await api().mutate({
    reportAction: { __args: { id: stored[0].id, result: 'SUCCEEDED' }, id: true },
  });
  await expect(panel(page, 'Steps')).toContainText('1 of 3 ended');
  await expect.poll(() => heard.join()).toContain(stored[0].id);
  await report(page, 'It has not moved');
  await expect(panel(page, 'Steps')).toContainText('2 of 3 ended');
  await confirm(page, 'Cancel plan', 'Cancel the plan');
  await expect(rows(page, 'Steps')).toContainText(['Succeeded', 'Failed', 'Cancelled']);
  await expect(button(page, 'Cancel plan')).toHaveCount(0);

  await page.getByRole('link', { name: 'moving' }).click();
  await expect(tile(page, 'a')).toContainText('Cordoned');
});

test('a rebalance and a scale-in are planned with their options', async ({ page }) => {
  await open(page, '/clusters/demo');
  await button(page, 'Rebalance').click();
  await page.getByLabel('Most moves').fill('2');
  await page.getByLabel('Only above an imbalance of').fill('0');
  await page.getByLabel('Strategy').selectOption('topsis');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Steps')).toHaveCount(2);
  await expect(page.locator('main')).toContainText('Strategytopsis');

  await push('shrinking', lopsided());
  await visit(page, '/clusters/shrinking');
  await confirm(page, 'Scale in', 'Make the plan');
  await button(page, 'Execute').click();
  await expect(page.getByRole('dialog')).toContainText(/terminates no machine.*Remove b/);
  await button(page, 'Execute the plan').click();
  await report(page, 'The machine is terminated');
  await expect(rows(page, 'Steps')).toContainText(['Succeeded']);

  await page.getByRole('link', { name: 'Plans', exact: true }).click();
  await expect(rows(page, 'Plans').first()).toContainText(/Scale-in.*shrinking.*1 succeeded/);
});

test('a sold-out order falls back, and its flavor counts down', async ({ page }) => {
  await push('growing', growing());
  await open(page, '/clusters/growing');
  await confirm(page, 'Scale out', 'Make the plan');
  await expect(rows(page, 'Steps')).toContainText(['0.42 an hour']);
  await confirm(page, 'Execute', 'Execute the plan');
  await report(page, 'Sold out');
  const chain = panel(page, 'Fallback chain').getByRole('listitem');
  await expect(chain).toContainText([/1 failed.*1 × first/, /1 awaiting client.*1 × second/]);
  await expect(button(page, 'Cancel plan')).toBeVisible();
  await page.getByRole('link', { name: 'Its fallback' }).click();
  await expect(chain).toContainText(['Open', '(this one)']);

  await page.getByRole('link', { name: 'growing' }).click();
  const flavor = rows(page, 'Flavors of pool').first();
  await expect(flavor).toContainText(/Cooling down, \dm \d\ds left/);
  await expect(flavor).not.toHaveText(await flavor.textContent());
  await confirm(page, 'End now', 'End now');
  await expect(flavor).toContainText('Available');

  await button(page, 'Scale out').click();
  await page.getByLabel('What to order').selectOption({ label: 'first, for pool pool' });
  await page.getByLabel('Nodes to add').fill('3');
  await button(page, 'Make the plan').click();
  await expect(rows(page, 'Steps')).toContainText(['Order 3 × first']);
});
