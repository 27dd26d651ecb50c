// Berth runs under a path prefix behind nginx, and people sign in at a real provider.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { createClient } from '@berth/client';
import { test as base } from '@playwright/test';
import { exportSPKI, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { lopsided } from './support/clusters';
import { button, expect, rows, watch } from './support/fixtures';
import { freePort, startNginx } from './support/nginx';
import { AUDIENCE, startProvider } from './support/provider';
import { BERTH, newDataFolder, serve } from './support/server';

let root, provider, nginx, admin;
const stops = [];

const test = base.extend({
  page: async ({ browser }, use) => {
    const context = await browser.newContext({ ignoreHTTPSErrors: true, reducedMotion: 'reduce' });
    const page = await context.newPage();
    const faults = await watch(page);
    page.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(root) && !url.startsWith(provider.issuer)) faults.push(url);
    });
    Object.assign(provider, { tokenSeconds: 300, renews: true, events: [] });
    await use(page);
    await context.close();
    expect(faults).toEqual([]);
  },
});

test.beforeAll(async () => {
  const { dataDir, remove } = await newDataFolder();
  stops.unshift(remove);
  const port = await freePort();
  root = `https://127.0.0.1:${port}/berth`;
  provider = await startProvider(root);
  stops.unshift(provider.stop);
  const signIn = {
    issuer: provider.issuer,
    audience: AUDIENCE,
    console: { clientId: 'berth-console', parameters: { resource: AUDIENCE } },
    rules: [{ claims: { groups: 'ops' }, role: 'operator' }],
  };
  const config = join(dirname(dataDir), 'berth.json');
  await writeFile(config, JSON.stringify({ signIn }));
  const { link, stop } = await serve(dataDir, { BERTH_PATH_PREFIX: '/berth' }, [
    '--config',
    config,
  ]);
  stops.unshift(stop);
  const [url, token] = link.split('#token=');
  admin = createClient({ url, token });
  nginx = await startNginx(dirname(dataDir), port, new URL(url).port);
  stops.unshift(nginx.stop);
});

test.afterAll(async () => {
  for (const stop of stops.splice(0)) await stop();
});

const SINGLE_SIGN_ON = 'Continue with single sign-on';
const tokenOf = (page) => page.evaluate(() => sessionStorage['/berth/berth:token']);

async function signIn(page, account, by = SINGLE_SIGN_ON) {
  await button(page, by).click();
  await page.getByLabel('Account').fill(account);
  await page.keyboard.press('Enter');
}

test('a person signs in at a deep link, works, has the token renewed and signs out', async ({
  page,
}) => {
  await admin.mutate({
    putInventory: { __args: { clusterId: 'c', inventory: lopsided() }, id: true },
  });
  const { rebalance } = await admin.mutate({
    rebalance: { __args: { input: { clusterId: 'c' } }, id: true },
  });
  const frames = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => frames.push(payload)),
  );

  const deepLink = `${root}/plans/${rebalance.id}?from=chat`;
  await page.goto(deepLink);
  await signIn(page, 'ada');
  await expect(page.getByText('Ada Example (operator)')).toBeVisible();
  expect(page.url()).toBe(deepLink);
  await button(page, 'Execute').click();
  await button(page.getByRole('dialog'), 'Execute the plan').click();
  await expect(rows(page, 'Steps').first()).toContainText('Awaiting client');
  await expect.poll(() => frames.join()).toContain('actionChanged');

  const first = await tokenOf(page);
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [BERTH, 'audit', 'export', '--url', root, '--actor', 'oidc:ada'],
    { env: { BERTH_TOKEN: first, NODE_EXTRA_CA_CERTS: nginx.certFile } },
  );
  expect(stdout).toContain('decision.executed');

  await page.getByRole('link', { name: 'GraphiQL' }).click();
  await page.locator('.graphiql-query-editor .CodeMirror').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('query Mine { viewer { name } }');
  await expect(page.getByRole('tab', { selected: true })).toContainText('Mine');
  await page.clock.setSystemTime(Date.now() + 300_000);
  await page.getByRole('button', { name: /^Execute query/ }).click();
  await expect(page.getByRole('region', { name: 'Result Window' })).toContainText('oidc:ada');
  expect(await tokenOf(page)).not.toBe(first);

  await button(page, 'Sign out').click();
  await button(page, 'Yes').click();
  await expect(button(page, SINGLE_SIGN_ON)).toBeVisible();
  expect(await page.evaluate(() => Object.keys(sessionStorage))).toEqual([]);
  expect(provider.events).toEqual(['authorization_code', 'refresh_token', 'revoked']);
  await button(page, SINGLE_SIGN_ON).click();
  await expect(page.getByLabel('Account')).toBeVisible();
});

test('a refusal and an expiry each lead back to signing in, with the reason and the address', async ({
  page,
}) => {
  const deepLink = `${root}/history?actor=nobody`;
  await page.goto(deepLink);
  await signIn(page, '');
  await expect(page.getByRole('alert')).toContainText('Nobody signed in.');

  Object.assign(provider, { tokenSeconds: 1, renews: false });
  await signIn(page, 'ada');
  await expect(page.getByRole('alert')).toContainText(/Your session has ended.*expired/);

  provider.tokenSeconds = 300;
  await page.context().clearCookies();
  await signIn(page, 'guest');
  await expect(page.getByRole('alert')).toContainText(/no access.*"groups" is "visitors"/);
  expect([page.url(), await tokenOf(page)]).toEqual([deepLink, undefined]);
  await button(page, 'Use another account').click();
  await expect(page.getByLabel('Account')).toBeVisible();
});

test("only a valid token that is signed with the provider's key gets in", async ({ page }) => {
  const { issuer: iss, keys } = provider;
  const now = Math.floor(Date.now() / 1000);
  const claims = { iss, aud: AUDIENCE, sub: 'ada', groups: ['ops'], exp: now + 300 };
  const sign = (changes, key = keys.privateKey, alg = 'RS256') =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg, kid: 'main' }).sign(key);

  await page.goto(`${root}/signed-in?code=unasked&state=unasked`);
  for (const [jwt, why] of [
    [sign({ exp: now - 1 }), 'has expired'],
    [sign({ aud: 'urn:wiki' }), 'audience'],
    [sign({}, (await generateKeyPair('RS256')).privateKey), 'not signed by a key'],
    [new UnsecuredJWT(claims).encode(), 'must be signed with'],
    [sign({}, Buffer.from(await exportSPKI(keys.publicKey)), 'HS256'), 'must be signed with'],
  ]) {
    await page.getByLabel('API token').fill(await jwt);
    const reply = page.waitForResponse(`${root}/graphql`);
    await button(page, 'Sign in').click();
    expect([(await reply).status(), await (await reply).text()]).toEqual([
      401,
      expect.stringContaining(why),
    ]);
    await expect(page.getByRole('alert')).toContainText('The token was refused');
  }
  await page.getByLabel('API token').fill(await sign({}));
  await button(page, 'Sign in').click();
  await expect(page.getByText('ada (operator)')).toBeVisible();
});
