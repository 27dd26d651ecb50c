import { lopsided, skewed } from './support/clusters';
import { api, expect, open, panel, push, rows, test } from './support/fixtures';

test("the ranking follows the weights and a stranger's options, and nothing is stored", async ({
  page,
}) => {
  await push('trial', skewed());
  await open(page, '/what-if?cluster=trial');
  const best = rows(page, 'Candidates').first();
  await expect(best).toContainText('cpu-free');
  await expect(rows(page, 'Rejections')).toContainText(['Node offline']);

  const thumb = page.getByRole('slider', { name: 'CPU weight' });
  await thumb.hover();
  await page.mouse.down();
  await page.mouse.move(0, (await thumb.boundingBox()).y, { steps: 3 });
  await page.mouse.up();
  await expect(best).toContainText('memory-free');
  await expect(thumb).toHaveAttribute('aria-valuenow', '0');
  await expect(page).toHaveURL(/cpuWeight/);
  await page.reload();
  await expect(best).toContainText('memory-free');
  await thumb.press('End');
  await expect(best).toContainText('cpu-free');

  await page.getByLabel('Strategy').selectOption('favourite');
  await page.getByLabel('Node', { exact: true }).fill('memory-free');
  await expect(best).toContainText(/memory-free.*0\.750/);
  await page.getByRole('textbox', { name: 'Bonus' }).fill('0.9');
  await expect(panel(page, 'Ranking').getByRole('alert')).toContainText('bonus');
  await page.getByRole('textbox', { name: 'Bonus' }).fill('0.1');
  await page.getByLabel('Enabled').selectOption('false');
  await page.getByLabel('Shunned').fill('["cpu-free"]');
  await expect(rows(page, 'Candidates')).toContainText([/memory-free.*0\.500/, /cpu-free.*0\.000/]);

  await page.getByLabel('Memory, GiB').fill('63');
  await expect(panel(page, 'Ranking')).toContainText(/No fit.*Nearest miss.*memory-free/);
  await expect(panel(page, 'Room for more')).toHaveCount(0);

  const filter = { clusterId: 'trial' };
  const { decisions } = await api().query({
    decisions: { __args: { filter }, nodes: { id: true } },
  });
  expect(decisions.nodes).toEqual([]);
});

test('the form, the address and the answer stay together', async ({ page }) => {
  await push('asked', skewed());
  await push('rationed', lopsided());
  await open(page, '/what-if?cluster=asked');
  const [cpu, disk] = [page.getByLabel('CPU cores'), page.getByLabel('Disk, GiB')];
  await cpu.fill('4');
  await disk.fill('');
  await expect(page).toHaveURL(/cpu=4&memory=4&disk=&/);
  await page.getByRole('link', { name: 'What-if' }).click();
  await expect(cpu).toHaveValue('2');
  await expect(page).toHaveURL(/cluster=.+&cpu=2/);
  await page.goBack();
  await expect(cpu).toHaveValue('4');
  await expect(disk).toHaveValue('');
  await expect(panel(page, 'Ranking')).toContainText('Would place "what-if" on cpu-free');

  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/graphql', async (route) => {
    if (route.request().postData().includes('preview')) await released;
    await route.continue();
  });
  await cpu.fill('3');
  await expect(panel(page, 'Ranking')).toContainText('Working it out');
  await page.getByLabel('Cluster', { exact: true }).selectOption('rationed');
  await expect(panel(page, 'Ranking').getByLabel('Loading')).toBeVisible();
  await expect(page.getByLabel('Strategy')).not.toContainText("The policy's (");
  release();
  await expect(page.getByLabel('Strategy')).toContainText("The policy's (topsis)");
});
