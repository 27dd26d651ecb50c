import { growing, lopsided } from './support/clusters';
import {
  adminToken,
  api,
  button,
  decide,
  execute,
  expect,
  link,
  newToken,
  open,
  origin,
  panel,
  place,
  push,
  rows,
  test,
  visit,
} from './support/fixtures';

test('the printed link signs in and leaves no token in the address', async ({ page }) => {
  await page.goto(link);
  await expect(panel(page, 'demo')).toContainText('Nodes ready');
  expect(page.url()).toBe(`${origin}/`);

  await page.getByRole('link', { name: 'demo-nomad' }).click();
  await page.reload();
  await expect(page.getByRole('button', { name: /^web-1 CPU/ })).toBeVisible();

  await button(page, 'Sign out').click();
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(
    adminToken,
  );
  await page.getByLabel('API token').fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('The token was refused');

  const { id, secret } = await newToken('OPERATOR');
  await page.getByLabel('API token').fill(secret);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Scale in')).toBeVisible();

  await api().mutate({ revokeToken: { __args: { id }, id: true } });
  await visit(page, '/history');
  await expect(page.getByRole('alert')).toContainText('The token was refused');
});

test('a read-only token sees no action that it cannot take', async ({ page }) => {
  await push('watched', { ...growing(), ...lopsided() });
  await push('hidden', lopsided());
  const planned = await decide('rebalance', { clusterId: 'watched' });
  const started = await decide('scaleIn', { clusterId: 'watched', count: 1 });
  await execute(started);
  const placed = await place('watched', 'vm');
  const buttons = page.locator('main button:not(.tile)');

  const { secret } = await newToken('AUDITOR', { clusterIds: ['watched'] });
  await open(page, '/clusters/watched?node=a', secret);
  await expect(page.getByText('Read-only')).toBeVisible();
  await expect(panel(page, 'a')).toContainText('Ready');
  await expect(buttons).toHaveCount(0);
  for (const [id, status] of [
    [planned, 'Planned'],
    [started, 'Awaiting client'],
  ]) {
    await visit(page, `/plans/${id}`);
    await expect(rows(page, 'Steps').first()).toContainText(status);
    await expect(buttons).toHaveCount(0);
  }

  await visit(page, `/history/${placed}`);
  await button(page, 'Replay').click();
  await expect(panel(page, 'Replay')).toContainText('The same answer');

  await visit(page, '/what-if?cluster=hidden');
  await expect(page.getByRole('alert')).toContainText('This token may not do that');
});

test("a tenant's token sees its own decisions, and is told what it may not see", async ({
  page,
}) => {
  await push('shared', lopsided());
  await place('shared', 'ours', { tenant: 'acme' });
  await place('shared', 'theirs', { tenant: 'other' });
  await open(page, '/', (await newToken('PLACER', { tenant: 'acme' })).secret);
  await expect(rows(page, 'Decisions')).toHaveText([/"ours"/]);
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['History']);

  await rows(page, 'Decisions').getByRole('link').click();
  await expect(panel(page, 'Placement')).toContainText('Workloadours');
  await expect(rows(page, 'Candidates')).toHaveCount(0);
  await expect(page.locator('main button, [role="alert"]')).toHaveCount(0);

  await visit(page, '/clusters/shared');
  await expect(page).toHaveURL(/history$/);
});
