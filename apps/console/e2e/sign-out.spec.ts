import { adminToken, button, expect, open, origin, test } from './support/fixtures';

const SECRET = 'typed-in-graphiql';

const tokenField = (page) => page.getByLabel('API token');
const stored = (page) => page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
/** Playwright's own `goBack` waits for a load, which a page from the cache does not have. */
const back = (page) => page.evaluate(() => history.back());

/** Notes in `restored` each page that comes back from the back/forward cache, as a test of Back needs. */
async function newTab(context) {
  const tab = await context.newPage();
  const restored = [];
  tab.on('console', (message) => message.text() === 'restored' && restored.push(tab.url()));
  await tab.addInitScript(() => {
    addEventListener('pageshow', ({ persisted }) => persisted && console.log('restored'));
  });
  return { tab, restored };
}

async function openCluster(tab) {
  await open(tab, '/clusters/demo?node=pve1');
  await expect(button(tab, 'Cordon')).toBeVisible();
}

async function runInGraphiql(tab) {
  await open(tab, '/graphiql/');
  await tab.locator('.graphiql-query-editor .CodeMirror').click();
  await tab.keyboard.press('ControlOrMeta+A');
  await tab.keyboard.insertText(`query Mine { viewer { role } } # ${SECRET}`);
  await expect(tab.getByRole('tab', { selected: true })).toContainText('Mine');
  await tab.getByRole('button', { name: /^Execute query/ }).click();
  await expect(tab.getByRole('region', { name: 'Result Window' })).toContainText('ADMIN');
  await expect.poll(() => tab.evaluate(() => sessionStorage['graphiql:queries'])).toContain(SECRET);
}

async function expectSignedOut(tab) {
  await expect(tokenField(tab)).toBeVisible();
  expect(await stored(tab)).not.toContain(adminToken);
  expect(await stored(tab)).not.toContain(SECRET);
}

test('Back does not undo Sign out', async ({ context }) => {
  const { tab, restored } = await newTab(context);
  await openCluster(tab);
  await tab.goto(`${origin}/history`);
  await button(tab, 'Sign out').click();

  await back(tab);
  await expect.poll(() => restored).toHaveLength(1);
  await expectSignedOut(tab);
});

async function signIn(tab) {
  await tokenField(tab).fill(adminToken);
  await tab.keyboard.press('Enter');
}

async function signOutAfterGraphiql(context) {
  const { tab, restored } = await newTab(context);
  await runInGraphiql(tab);
  await tab.goto(`${origin}/history`);
  await button(tab, 'Sign out').click();
  return { tab, restored };
}

async function expectNoHistory(tab) {
  await expect(tab.getByRole('tab', { selected: true })).toContainText('PlaceVm');
  await tab.getByRole('button', { name: 'Show History' }).click();
  await expect(tab.getByRole('region', { name: 'History' })).toBeVisible();
  await expect(tab.locator('body')).not.toContainText(/Mine|typed-in-graphiql/);
  expect(await stored(tab)).not.toContain(SECRET);
}

test('Back into GraphiQL finds neither the token nor the history', async ({ context }) => {
  const { tab, restored } = await signOutAfterGraphiql(context);
  await back(tab);
  await expect.poll(() => restored).toHaveLength(1);
  await expectSignedOut(tab);

  await signIn(tab);
  await expectNoHistory(tab);
});

test("the same token does not bring GraphiQL's history back", async ({ context }) => {
  const { tab, restored } = await signOutAfterGraphiql(context);
  await signIn(tab);
  await expect(button(tab, 'Sign out')).toBeVisible();

  await back(tab);
  await expect.poll(() => restored).toHaveLength(1);
  await expectNoHistory(tab);
});

test('Sign out reaches every tab, also one that is away from Berth', async ({ context }) => {
  const [cluster, away, graphiql, last] = [
    await context.newPage(),
    await context.newPage(),
    await context.newPage(),
    await context.newPage(),
  ];
  await openCluster(cluster);
  await openCluster(away);
  await away.goto('about:blank');
  await runInGraphiql(graphiql);
  await runInGraphiql(last);

  await button(last, 'Sign out').click();
  for (const tab of [last, cluster, graphiql]) await expectSignedOut(tab);
  await away.goto(`${origin}/history`);
  await expectSignedOut(away);

  await openCluster(cluster);
  await cluster.reload();
  await expect(button(cluster, 'Cordon')).toBeVisible();
  await expectSignedOut(away);
});
