import { skewed } from './support/clusters';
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

  const filter = { clusterId: 'trial' };
  const { decisions } = await api().query({
    decisions: { __args: { filter }, nodes: { id: true } },
  });
  expect(decisions.nodes).toEqual([]);
});
