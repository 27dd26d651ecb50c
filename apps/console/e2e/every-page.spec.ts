import axe from 'axe-core';
import { growing, lopsided } from './support/clusters';
import {
  api,
  button,
  decide,
  execute,
  expect,
  newToken,
  open,
  place,
  push,
  test,
  visit,
} from './support/fixtures';

const HOSTILE = '<img src=x onerror=alert(1)>';

/** Every page, each showing the hostile name somewhere. */
async function pagesOf(clusterId) {
  await push(clusterId, { ...growing(HOSTILE), ...lopsided([HOSTILE, 'w2']) });
  const placed = await place(clusterId, HOSTILE, { reserve: false });
  await place(clusterId, 'held');
  const evacuation = await decide('evacuate', { clusterId, nodeIds: ['a'] });
  const started = await decide('evacuate', { clusterId, nodeIds: ['a'] });
  await execute(started);
  const input = { clusterId, strategy: { name: 'topsis' } };
  const { startBacktest } = await api().mutate({ startBacktest: { __args: { input }, id: true } });
  const options = encodeURIComponent(JSON.stringify({ node: HOSTILE }));
  return [
    { path: '/' },
    { path: `/clusters/${clusterId}?node=a` },
    { path: `/clusters/${clusterId}?view=compact` },
    { path: `/what-if?strategy=favourite&options=${options}`, shows: 'Chosen' },
    { path: `/plans/${started}` },
    { path: '/history' },
    { path: `/history/${placed}?whyNot=a&backtest=${startBacktest.id}`, shows: 'Mean imbalance' },
    { path: `/plans/${evacuation}`, opens: 'Execute' },
  ];
}

async function seriousFindings(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
}

test('on every page a hostile name stays text, and axe finds nothing serious', async ({ page }) => {
  const pages = await pagesOf('hostile');
  const { secret } = await newToken('OPERATOR', { clusterIds: ['hostile'] });
  await open(page, '/plans', secret);
  await page.evaluate(axe.source);

  async function audit(where) {
    const backgrounds = new Set();
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
      expect.soft(await seriousFindings(page), `${where}, ${colorScheme}`).toEqual([]);
    }
    expect(backgrounds.size).toBe(2);
  }

  for (const { path, shows = HOSTILE, opens } of pages) {
    await visit(page, path);
    await expect(page.locator('main')).toContainText(shows);
    await expect(page.locator('[aria-label="Loading"]')).toHaveCount(0);
    if (opens) {
      await button(page, opens).click();
      await expect(page.getByRole('dialog')).toContainText(HOSTILE);
    }
    await expect(page.locator('img:not(header img)')).toHaveCount(0);
    await audit(path);
  }

  await page.keyboard.press('Escape');
  await button(page, 'Use the dark theme').click();
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  await button(page, 'Use the light theme').click();
  await button(page, 'Sign out').click();
  expect(await seriousFindings(page)).toEqual([]);
});

test('the browser enforces the policy, and these tests would hear of a breach', async ({
  page,
  tab,
}) => {
  await open(page, '/plans');
  await page.evaluate(() =>
    document.head.insertAdjacentHTML('beforeend', '<style>body { display: none }</style>'),
  );
  await expect.poll(() => tab.faults.splice(0)).toEqual(['style-src-elem: inline']);
  await expect(page.getByRole('heading', { name: 'Plans', exact: true })).toBeVisible();
});
