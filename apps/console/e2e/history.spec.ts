import { skewed } from './support/clusters';
import { button, expect, open, panel, place, push, rows, test, visit } from './support/fixtures';

test('filters live in the address, and older decisions are paged in', async ({ page }) => {
  await push('busy', skewed());
  await Promise.all(
    Array.from({ length: 52 }, (_, at) => place('busy', `vm-${at}`, { reserve: false })),
  );
  await open(page, '/history?clusterId=busy');
  const decisions = rows(page, 'Decisions');
  await expect(decisions).toHaveCount(50);
  await page.getByText('Show older decisions').click();
  await expect(decisions).toHaveCount(52);

  await page.getByLabel('Workload').fill('vm-7');
  await page.keyboard.press('Enter');
  await expect(decisions).toHaveText([/"vm-7"/]);
  await page.getByLabel('Outcome').selectOption('NO_FIT');
  await expect(page).toHaveURL(/\?clusterId=busy&workload=vm-7&outcome=NO_FIT$/);
  await expect(page.getByText('No decision matches')).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(page.getByLabel('Workload')).toHaveValue('vm-7');
  await expect(decisions).toHaveCount(1);

  await visit(page, '/history?from=yesterday');
  await expect(page.getByRole('alert')).toContainText('from');
  await visit(page, '/history/00000000-0000-7000-8000-000000000000');
  await expect(page.getByText('There is no such decision')).toBeVisible();
});

test('a decision is explained, replayed and backtested', async ({ page }) => {
  await push('past', skewed());
  await place('past', 'first');
  await place('past', 'second');
  await open(page, '/history?clusterId=past&workload=first');
  await rows(page, 'Decisions').getByRole('link').click();

  await expect(rows(page, 'Candidates')).toContainText(['cpu-free Chosen', 'memory-free']);
  // Two nodes, with points for CPU, memory and storage.
  await expect(page.locator('.recharts-bar-rectangle path')).toHaveCount(6);
  await expect(rows(page, 'Rejections')).toContainText(['down']);
  await expect(panel(page, 'Story').getByRole('listitem')).toContainText(['decision.made']);

  const whyNot = panel(page, 'Why not this node?');
  for (const [node, answer] of [
    ['memory-free', /Lower score.*Free CPU/],
    ['down', /Node offline/],
    ['nowhere', /Not found.*nowhere/],
  ]) {
    await whyNot.getByLabel('Node', { exact: true }).fill(node);
    await page.keyboard.press('Enter');
    await expect(whyNot).toContainText(answer);
  }

  await page.getByRole('textbox', { name: 'CPU weight' }).fill('0');
  await button(page, 'Replay').click();
  await expect(panel(page, 'Replay')).toContainText(
    /A different answer.*first on cpu-freefirst on memory-freeDiffers/,
  );

  await button(page, 'Backtest').click();
  // The second had gone to memory-free already.
  await expect(panel(page, 'Backtest')).toContainText('1 of 2 requests differently');
  await expect(rows(page, 'Backtest comparison').first()).toHaveText('Placed22Same');
  await expect(page.locator('.recharts-line-curve')).toHaveCount(2);
});
