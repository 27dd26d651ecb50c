import { createClient } from '@berth/client';
import { growing, lopsided } from './support/clusters';
import {
  adminToken,
  api,
  button,
  decide,
  download,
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
  await expect(panel(page, 'Needs attention')).toBeVisible();
  expect(page.url()).toBe(`${origin}/`);

  await visit(page, '/clusters/demo-nomad');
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
  await expect(button(page, 'Rebalance')).toBeVisible();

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
  const buttons = page.locator('main button:not(.tile, [aria-label="Close the node"])');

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

test("a tenant's token lands on its own use, and meets no dead end", async ({ page }) => {
  await push('rationed', lopsided());
  await place('rationed', 'ours', { tenant: 'acme' });
  await place('rationed', 'theirs', { tenant: 'other' });
  await open(page, '/clusters/rationed', (await newToken('PLACER', { tenant: 'acme' })).secret);
  await expect(page.locator('main')).toContainText(
    /acmeAt its quota.*CPU in rationed: 2 cores of 2 cores/,
  );
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['Usage', 'History']);
  const exported = await download(page, 'Download');
  expect([exported.includes('ours'), exported.includes('theirs')]).toEqual([true, false]);

  await page.getByRole('link', { name: 'History' }).click();
  await expect(rows(page, 'Decisions')).toHaveText([/"ours"/]);
  await button(page, 'Filters').click();
  await expect(page.locator('main label:has(+ * select)')).toHaveText(['Outcome', 'Strategy']);
  await rows(page, 'Decisions').getByRole('link').click();
  await expect(panel(page, 'Placement')).toContainText('Workloadours');
  await expect(rows(page, 'Candidates')).toHaveCount(0);
  await expect(page.locator('main button, [role="alert"]')).toHaveCount(0);
});

test('a token is made, shown once and revoked, and the focus is never lost', async ({ page }) => {
  await open(page, '/tokens');
  await button(page, 'New token').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('schedule');
  await button(dialog, 'Create the token').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('choose another name');
  await expect(button(dialog, 'Create the token')).toBeFocused();

  await dialog.getByLabel('Name').fill('portal');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Secret')).toBeFocused();
  const portal = createClient({ url: origin, token: await page.getByLabel('Secret').inputValue() });
  const { viewer } = await portal.query({ viewer: { role: true, expiresAt: true } });
  expect(viewer).toEqual({ role: 'AUDITOR', expiresAt: expect.any(String) });

  await page.reload();
  const row = rows(page, 'Tokens').filter({ hasText: 'portal' });
  await expect(row).toContainText('s ago');
  await expect(page.getByLabel('Secret')).toHaveCount(0);
  await button(row, 'Revoke').click();
  await button(dialog, 'Revoke the token').click();
  await expect(row).toHaveCount(0);
  await expect(page.locator('main :focus')).toHaveCount(1);
  await expect(portal.query({ viewer: { role: true } })).rejects.toThrow('revoked');
});

test('an auditor exports the log, and verifies it against heads that it saved', async ({
  page,
}) => {
  await push('audited', lopsided());
  await place('audited', 'on-record');
  await open(page, '/audit?clusterId=audited', (await newToken('AUDITOR')).secret);
  expect(await download(page, 'Download')).toMatch(/inventory\.pushed[^]*on-record/);
  await expect(panel(page, 'Replicas')).toHaveCount(0);

  const verify = panel(page, 'Verify the history');
  await button(page, 'Verify').click();
  await expect(verify).toContainText(/was intact.*No kept head vouches for 1 log/);
  const [head] = JSON.parse(await download(page, 'Save the heads'));
  for (const [kept, outcome] of [
    [head, /was intact at(?!.*No kept head)/],
    [{ ...head, hash: '0'.repeat(64) }, 'The history is not intact'],
  ]) {
    const buffer = Buffer.from(JSON.stringify([kept]));
    await page.setInputFiles('[type="file"]', {
      name: 'heads.json',
      mimeType: 'text/plain',
      buffer,
    });
    await button(page, 'Verify').click();
    await expect(verify.locator('.notice')).toContainText(outcome);
  }

  await page.getByLabel('Cluster', { exact: true }).focus();
  await page.keyboard.press('ArrowUp');
  await expect(page).not.toHaveURL(/audited/);
  await expect(page.getByLabel('Cluster', { exact: true })).toBeFocused();
});
