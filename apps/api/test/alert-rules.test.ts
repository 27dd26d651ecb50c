import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { node } from '@berth/testkit';
import { expect, test } from 'vitest';
import { scrapeText } from './support/monitoring.js';
import { useWorlds } from './support/world.js';

const newWorld = useWorlds();
const shipped = (path) => readFileSync(new URL(`../../../deploy/${path}`, import.meta.url), 'utf8');
const [rules, dashboard] = [shipped('prometheus/alerts.yaml'), shipped('grafana/berth.json')];
const matches = (text, pattern) => [...new Set(text.match(pattern))];

test('the rules and the dashboard name only metrics that a server serves', async () => {
  const api = await (await newWorld()).serve();
  await api.put('c', { nodes: [node('a')] });
  // A metric that has no series yet is still declared.
  const served = matches(await scrapeText(api), /(?<=^|^# TYPE )berth_\w+/gm);
  const named = matches(rules + dashboard, /berth_\w+/g);
  expect(named).toContain('berth_findings');
  expect(named.filter((name) => !served.includes(name))).toEqual([]);
});

test('every rule has a unit test in which it fires', () => {
  const fired = matches(shipped('prometheus/alerts.test.yaml'), /(?<=- alertname: )\w+/g);
  expect(new Set(fired)).toEqual(new Set(matches(rules, /(?<=- alert: )\w+/g)));
});

test("the dashboard's queries parse", async ({ skip }) => {
  skip(
    spawnSync('promtool', ['--version']).error !== undefined &&
      !process.env.BERTH_REQUIRE_INTEGRATION,
  );
  const queries = JSON.parse(dashboard)
    .panels.flatMap(({ targets }) => targets)
    .map(({ expr }, at) => ({
      record: `query_${at}`,
      expr: expr.replace(/\$__(rate_interval|range)/g, '5m'),
    }));
  const file = await (
    await newWorld()
  ).write('queries.json', JSON.stringify({ groups: [{ name: 'dashboard', rules: queries }] }));
  const { stdout, stderr } = spawnSync('promtool', ['check', 'rules', file], { encoding: 'utf8' });
  expect(stdout + stderr).toContain(`SUCCESS: ${queries.length} rules found`);
});
