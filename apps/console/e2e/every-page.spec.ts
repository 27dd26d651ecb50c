import axe from 'axe-core';
import { growing, lopsided } from './support/clusters';
import {
  api,
  button,
  decide,
  DESKTOP,
  execute,
  expect,
  newToken,
  open,
  PHONE,
  place,
  push,
  test,
  visit,
} from './support/fixtures';

/** As long as a name may be, with nowhere to break it. */
const long = (name) => name.padEnd(200, 'W');
const HOSTILE = long('<img src=x onerror=alert(1)>');

/** Every page, each showing the hostile name somewhere. */
async function pagesOf(clusterId) {
  const { nodes, workloads } = lopsided([HOSTILE, 'w2']);
  await push(clusterId, {
    ...growing(HOSTILE),
    nodes: nodes.map((node) => ({ ...node, name: long(`node-${node.id}`) })),
    workloads,
  });
  const placed = await place(clusterId, HOSTILE, { reserve: false });
  await place(clusterId, 'held', { tenant: HOSTILE });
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
    { path: '/clusters', shows: clusterId },
    { path: `/clusters/${clusterId}?tab=workloads` },
    { path: `/clusters/${clusterId}?tab=capacity`, shows: 'Busiest node' },
    { path: `/clusters/${clusterId}?tab=automation` },
    { path: `/clusters/${clusterId}?tab=scenario&lose=a`, shows: 'Worked out' },
    { path: `/clusters/${clusterId}?tab=settings`, shows: 'Policy', opens: 'Delete the cluster' },
    { path: `/clusters/${clusterId}/workloads/${encodeURIComponent(HOSTILE)}` },
    { path: '/search?q=WWW' },
    { path: `/what-if?strategy=favourite&options=${options}`, shows: 'Chosen' },
    { path: `/plans/${started}` },
    { path: '/history' },
    { path: `/history/${placed}?whyNot=a&replay=yes`, shows: 'The same answer' },
    { path: `/history/${placed}?backtest=${startBacktest.id}`, shows: 'Mean imbalance' },
    { path: `/backtests?clusterId=${clusterId}&period=custom`, shows: 'Tested on' },
    { path: '/tenants' },
    { path: `/tenants?tenant=${encodeURIComponent(HOSTILE)}` },
    { path: '/tokens', opens: 'Revoke' },
    { path: '/audit' },
    { path: `/plans/${evacuation}`, opens: 'Execute' },
    { path: `/plans/${await decide('maintain', { clusterId })}`, shows: 'Nodes in turn' },
    { path: `/clusters/${clusterId}?plan=maintain&nodes=a`, shows: 'Nodes' },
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

/** What has to be scrolled sideways: the page, a table or a dialog. */
const overflowing = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, .table-frame, [role="dialog"]')]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth + 1)
      .map(({ tagName, ariaLabel }) => ariaLabel ?? tagName),
  );

test('on every page a long, hostile name stays text and fits a phone, and axe finds nothing serious', async ({
  page,
}) => {
  test.slow();
  const clusterId = long('hostile');
  const pages = await pagesOf(clusterId);
  const { secret } = await newToken('ADMIN', { name: HOSTILE, clusterIds: [clusterId] });
  await open(page, '/plans', secret);
  await page.evaluate(axe.source);

  const backgrounds = new Set();
  for (const [at, { path, shows = HOSTILE, opens }] of pages.entries()) {
    // Axe is slow and the pages share their parts, so they take turns with the themes.
    const colorScheme = at % 2 === 0 ? 'dark' : 'light';
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(PHONE);
    await visit(page, path);
    await expect(page.locator('main')).toContainText(shows);
    await expect(page.locator('[aria-label="Loading"]')).toHaveCount(0);
    if (opens) {
      await button(page, opens).first().click();
      await expect(button(page.getByRole('dialog'), 'Close')).toBeInViewport({ ratio: 1 });
    }
    await expect(page.locator('img:not(header img)')).toHaveCount(0);
    const where = path.replaceAll(/W{9,}/g, '…');
    expect.soft(await overflowing(page), `${where} on a phone`).toEqual([]);

    await page.setViewportSize(DESKTOP);
    await expect.poll(() => overflowing(page), where).not.toContain('HTML');
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    expect.soft(await seriousFindings(page), `${where}, ${colorScheme}`).toEqual([]);
  }
  expect(backgrounds.size).toBe(2);

  await page.emulateMedia({ colorScheme: 'light' });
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
