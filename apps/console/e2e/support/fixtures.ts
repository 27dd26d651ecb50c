import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { createClient } from '@berth/client';
import { test as base, expect } from '@playwright/test';

export { expect };

export const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 390, height: 844 };

export const link = process.env.BERTH_CONSOLE_LINK ?? '';
export const [origin, adminToken] = link.split('/#token=');
export const api = () => createClient({ url: origin, token: adminToken });

export const push = (clusterId, inventory) =>
  api().mutate({ putInventory: { __args: { clusterId, inventory }, id: true } });

/** Makes a placement or a plan, and gives its id. */
export const decide = async (mutation, input) =>
  (await api().mutate({ [mutation]: { __args: { input }, id: true } }))[mutation].id;

export const place = (clusterId, name, rest = {}) =>
  decide('place', { clusterId, workloads: [{ name, cpuCores: 2, memoryMiB: 4096 }], ...rest });

export const execute = (decisionId) =>
  api().mutate({ execute: { __args: { decisionId }, id: true } });

export async function newToken(role, rest = {}) {
  const input = { name: randomUUID().slice(0, 8), role, ...rest };
  const { createToken } = await api().mutate({
    createToken: { __args: { input }, secret: true, token: { id: true } },
  });
  return { id: createToken.token.id, secret: createToken.secret };
}

export const panel = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const tile = (page, name) => page.locator(`.tile[value="${name}"]`);
export const rows = (page, table) => page.locator(`table[aria-label="${table}"] tbody tr`);

/** Opens a page, signed in as by a link. */
export async function open(page, path, token = adminToken, at = origin) {
  await page.goto(`${at}${path}#token=${token}`);
}

/** Goes to a page as a link inside the console does, which spares loading it anew. */
export async function visit(page, path) {
  await page.evaluate((to) => {
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

/** Opens a dialog, and submits it. */
export async function confirm(page, opener, submit) {
  await button(page, opener).first().click();
  await button(page.getByRole('dialog'), submit).click();
}

/** Presses a button, and gives the text of the file that it saves. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return text(await file.createReadStream());
}

/** Skips a `timedPage`'s clock ahead, two seconds at a time, until the check passes. */
export const soon = (page, check) =>
  expect(async () => {
    await page.clock.fastForward(2000);
    await check(expect.configure({ timeout: 250 }));
  }).toPass({ intervals: [0], timeout: 40_000 });

export async function watch(page) {
  const faults = [];
  await page.exposeFunction('reportBreach', (breach) => faults.push(breach));
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
      window.reportBreach(`${violatedDirective}: ${blockedURI}`),
    );
  });
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => {
    faults.push(`alert: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on('request', (request) => {
    if (new URL(request.url()).hostname !== '127.0.0.1') faults.push(request.url());
  });
  return faults;
}

/** Any test fails on a breach of the policy, an uncaught error, an alert or a request elsewhere. */
export const test = base.extend({
  // The tests share a tab, which keeps the compiled bundle. Each loads its page anew.
  tab: [
    async ({ browser }, use) => {
      const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: 'reduce' });
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      await use({ page, faults: await watch(page) });
    },
    { scope: 'worker' },
  ],
  page: async ({ tab: { page, faults } }, use) => {
    await page.setViewportSize(DESKTOP);
    await use(page);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    expect(faults.splice(0)).toEqual([]);
  },
  // A clock cannot be taken out of a context again, so a test that skips time gets a tab of its own.
  timedPage: async ({ browser }, use) => {
    const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: 'reduce' });
    await context.clock.install();
    const page = await context.newPage();
    const faults = await watch(page);
    await use(page);
    await context.close();
    expect(faults).toEqual([]);
  },
});
