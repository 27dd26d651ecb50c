import { lopsided, skewed, thousand } from './support/clusters';
import {
  api,
  button,
  confirm,
  expect,
  open,
  panel,
  place,
  push,
  rows,
  test,
  tile,
  visit,
} from './support/fixtures';

test('the overview leads to a recommendation, and shows what is running', async ({ page }) => {
  await push('advised', lopsided());
  const schedule = { __args: { id: 'advised' }, rebalanceSchedule: { recommendationId: true } };
  await expect
    .poll(async () => (await api().query({ cluster: schedule })).cluster.rebalanceSchedule)
    .not.toEqual({ recommendationId: null });

  await open(page, '/');
  const card = panel(page, 'advised');
  await expect(card).toContainText(/Healthy.*3 of 3.*s ago.*Imbalance1\.000/);
  await card.getByRole('link', { name: 'Review the rebalance' }).click();
  await confirm(page, 'Execute', 'Execute the plan');
  await expect(rows(page, 'Steps').first()).toContainText('Awaiting client');

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(card).toContainText(/Move w\d from a to .Awaiting client/);
  await confirm(page, 'Pause', 'Pause');
  await expect(card).toContainText('Automation is paused');
});

test('a cluster shows use and reservations apart, and is worked by keyboard', async ({ page }) => {
  await push('keys', skewed());
  await place('keys', 'held', {
    workloads: [{ name: 'held', cpuCores: 4, memoryMiB: 8192, disks: [{ sizeGiB: 100 }] }],
  });
  await open(page, '/clusters/keys');
  await expect(page.getByText('1 node offline')).toBeVisible();
  await expect(tile(page, 'cpu-free')).toContainText(
    'CPU 6% + 25%Memory 61% + 13%Storage 25% + 10%',
  );

  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to the content' })).toBeFocused();
  await press('Enter', ...Array(10).fill('Tab'));
  await expect(tile(page, 'cpu-free')).toBeFocused();
  await press('End', 'Enter');
  await expect(panel(page, 'memory-free')).toContainText('12 cores used, of 16 cores');

  await press('Tab', 'Enter');
  await expect(page.getByLabel('Reason')).toBeFocused();
  await press('Escape');
  await expect(button(page, 'Cordon')).toBeFocused();
  await press('Enter');
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type('bad fan\n');
  await expect(panel(page, 'memory-free')).toContainText(/Cordoned.*bad fan/);

  await confirm(page, 'Uncordon', 'Uncordon');
  await expect(panel(page, 'memory-free')).toContainText('Ready');

  await visit(page, '/clusters/demo?node=pve5');
  await confirm(page, 'Uncordon', 'Uncordon');
  await expect(page.getByRole('alert')).toContainText('The backend has cordoned this node');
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
  const [first, below] = [
    await tiles.first().boundingBox(),
    await page.locator(':focus').boundingBox(),
  ];
  expect(below.x).toBe(first.x);
  expect(below.y).toBeGreaterThan(first.y);

  await page.getByLabel('Find nodes').fill('n99');
  await expect(tiles).toHaveCount(11);
  await expect(tile(page, 'n999')).toContainText('Memory');
});
