import { startLocalPostgres } from '@berth/local-postgres';
import { lopsided } from './support/clusters';
import {
  adminToken,
  api,
  button,
  expect,
  open,
  origin,
  panel,
  push,
  test,
  tile,
} from './support/fixtures';
import { startRelay } from './support/relay';
import { newDataFolder, serve } from './support/server';

test('a lost connection shows, keeps the page, and heals', async ({ page }) => {
  await push('remote', lopsided());
  const relay = await startRelay(origin);
  try {
    await open(page, '/clusters/remote?node=a', adminToken, relay.origin);
    await button(page, 'Cordon').click();
    relay.cut();
    await button(page.getByRole('dialog'), 'Cordon').click();
    await expect(page.getByRole('dialog')).toContainText('Berth did not answer');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('alert')).toContainText('Connection lost');
    await expect(tile(page, 'b')).toBeVisible();

    await api().mutate({ cordonNode: { __args: { clusterId: 'remote', nodeId: 'b' }, id: true } });
    relay.mend();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(tile(page, 'b')).toContainText('Cordoned');
    // The change that failed is not sent later, behind the operator's back.
    await expect(panel(page, 'a')).toContainText('Ready');
  } finally {
    relay.close();
  }
});

test('a database that is down shows to the built-in admin too, and heals', async ({ page }) => {
  const { dataDir, remove } = await newDataFolder();
  const startPostgres = () => startLocalPostgres({ dataDir, durable: false });
  let postgres = await startPostgres();
  const env = { DATABASE_URL: postgres.url, BERTH_LOG_LEVEL: 'silent' };
  const server = await serve(dataDir, env);
  try {
    await page.goto(server.link);
    await expect(panel(page, 'demo-cce')).toContainText('Healthy');

    await postgres.stop();
    const banner = page.locator('.connection').getByRole('alert');
    await expect(banner).toContainText(/Berth cannot reach its database.*What you see is from/);
    await expect(panel(page, 'demo-cce')).toContainText('Health unknown');
    await expect(page.getByText('Healthy')).toHaveCount(0);

    await page.reload();
    await expect(banner).toContainText('Berth cannot reach its database');

    postgres = await startPostgres();
    await expect(panel(page, 'demo-cce')).toContainText('Healthy');
    await expect(page.getByRole('alert')).toHaveCount(0);
  } finally {
    await page.goto('about:blank');
    await server.stop();
    await postgres.stop();
    await remove();
  }
});

test('a read that stalls shows, and is asked again', async ({ page }) => {
  await push('stalled', lopsided());
  await open(page, '/clusters/stalled');
  await expect(page.getByText('Healthy')).toBeVisible();

  // One read of the cluster is never answered. All else is, the heartbeat too.
  let hasStalled = false;
  await page.route('**/graphql', (route) => {
    if (hasStalled || !route.request().postData().includes('cooldowns')) return route.continue();
    hasStalled = true;
    return undefined;
  });
  try {
    const notice = page.getByRole('status').filter({ hasText: 'Berth is slow to answer' });
    await expect(notice).toContainText('What you see is from');
    await expect(page.getByText('Health unknown')).toBeVisible();

    await api().mutate({ cordonNode: { __args: { clusterId: 'stalled', nodeId: 'b' }, id: true } });
    await expect(tile(page, 'b')).toContainText('Cordoned', { timeout: 40_000 });
    await expect(notice).toHaveCount(0);
    await expect(page.getByText('Healthy')).toBeVisible();
  } finally {
    await page.unrouteAll();
  }
});
