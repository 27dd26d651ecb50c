import { startLocalPostgres } from '@berth/local-postgres';
import { createClient } from '@berth/client';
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
  soon,
  test,
  tile,
} from './support/fixtures';
import { startRelay } from './support/relay';
import { newDataFolder, serve } from './support/server';

const banner = (page) => page.locator('.connection');
const cordon = (clusterId, nodeId) =>
  api().mutate({ cordonNode: { __args: { clusterId, nodeId }, id: true } });

test('a lost connection shows, keeps the page, and heals', async ({ page }) => {
  await push('remote', lopsided());
  const relay = await startRelay(origin);
  try {
    await open(page, '/clusters/remote?node=a', adminToken, relay.origin);
    await button(page, 'Cordon').click();
    await expect(page.locator('[aria-label="Loading"]')).toHaveCount(0);
    relay.cut();
    await button(page.getByRole('dialog'), 'Cordon').click();
    await expect(page.getByRole('dialog')).toContainText('Berth did not answer');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('alert').filter({ hasText: 'Connection lost' })).toBeVisible();
    await expect(tile(page, 'b')).toBeVisible();

    await cordon('remote', 'b');
    relay.mend();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(tile(page, 'b')).toContainText('Cordoned');
    // The change that failed is not sent later, behind the operator's back.
    await expect(panel(page, 'a')).toContainText('Ready');
  } finally {
    relay.close();
  }
});

test('a database that is down shows to the built-in admin too, and heals', async ({
  timedPage: page,
}) => {
  const { dataDir, remove } = await newDataFolder();
  const startPostgres = () => startLocalPostgres({ dataDir, durable: false });
  let postgres = await startPostgres();
  const server = await serve(
    dataDir,
    { DATABASE_URL: postgres.url, BERTH_LOG_LEVEL: 'silent' },
    [],
  );
  try {
    const [url, token] = server.link.split('/#token=');
    await createClient({ url, token }).mutate({
      putInventory: { __args: { clusterId: 'only', inventory: lopsided([]) }, id: true },
    });
    await page.goto(server.link);
    const card = panel(page, 'only');
    await expect(card).toContainText('3 of 3');
    await expect(card).not.toContainText('Health unknown');

    await postgres.stop();
    await soon(page, (check) =>
      check(banner(page)).toContainText(/Berth cannot reach its database.*What you see is from/),
    );
    await expect(card).toContainText('Health unknown');
    await page.reload();
    await expect(banner(page)).toContainText('Berth cannot reach its database');

    postgres = await startPostgres();
    await soon(page, (check) => check(card).toContainText('3 of 3'));
    await expect(banner(page)).toHaveCount(0);
    await expect(card).not.toContainText('Health unknown');
  } finally {
    await page.goto('about:blank');
    await server.stop();
    await postgres.stop();
    await remove();
  }
});

test('a read that stalls shows, and is asked again', async ({ timedPage: page }) => {
  await push('stalled', lopsided());
  await open(page, '/clusters/stalled');
  await expect(tile(page, 'b')).toBeVisible();

  // One read of the nodes is never answered. All else is, the heartbeat too.
  let hasStalled = false;
  await page.route('**/graphql', (route) => {
    if (hasStalled || !route.request().postData().includes('statusReason')) return route.continue();
    hasStalled = true;
    return undefined;
  });
  await soon(page, (check) =>
    check(banner(page)).toContainText(/slow to answer.*What you see is from/),
  );
  await expect(page.getByText('Health unknown')).toBeVisible();

  await cordon('stalled', 'b');
  await soon(page, (check) => check(tile(page, 'b')).toContainText('Cordoned'));
  await expect(banner(page)).toHaveCount(0);
});
