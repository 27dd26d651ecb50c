import { MantineProvider } from '@mantine/core';
import { createElement as h } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { MemoryRouter } from 'react-router';
import { expect, test, vi } from 'vitest';

// On loading, the page reads its token and starts its clock.
vi.stubGlobal('sessionStorage', { getItem: () => null });
vi.stubGlobal('setInterval', () => {});
const { NodeFacts } = await import('../src/page/cluster/node-facts');
const { FailedStrategy } = await import('../src/page/decision/heading');
const { OtherClusters } = await import('../src/page/decision/placements');
vi.unstubAllGlobals();

/** The pieces of text that a component shows. */
function textOf(component, props) {
  const bare = { withCssVariables: false, withGlobalClasses: false };
  const page = h(MantineProvider, bare, h(MemoryRouter, null, h(component, props)));
  return renderToStaticMarkup(page)
    .split(/<[^>]*>/)
    .map((text) => text.replaceAll('&#x27;', "'").trim())
    .filter(Boolean);
}

test('a strategy that failed is named, with its failure', () => {
  expect(textOf(FailedStrategy, { failedStrategy: null })).toEqual([]);
  const failedStrategy = { name: 'mine', failure: 'It threw.' };
  expect(textOf(FailedStrategy, { failedStrategy })).toEqual([
    "mine failed, so the policy's fallback answered.",
    'It threw.',
  ]);
});

test('each cluster that was not chosen has its verdict', () => {
  expect(textOf(OtherClusters, { decision: { otherClusters: [] } })).toEqual([]);
  const otherClusters = [
    { clusterId: 'east', code: 'NO_FIT', message: 'It is full.' },
    { clusterId: 'west', code: 'LOWER_SCORE', message: 'It scored less.' },
  ];
  expect(textOf(OtherClusters, { decision: { otherClusters } }).join('|')).toContain(
    'Cluster|Verdict|Why|east|No fit|It is full.|west|Lower score|It scored less.',
  );
});

test("a node's taints are written as in Kubernetes", () => {
  const shown = (taints) => textOf(NodeFacts, { node: { id: 'a', name: 'a', labels: {}, taints } });
  expect(shown([])).not.toContain('Taints');
  const taints = [
    { key: 'gpu', value: 'a100', effect: 'NoSchedule' },
    { key: 'spot', value: '', effect: 'PreferNoSchedule' },
  ];
  expect(shown(taints).join('|')).toContain('Taints|gpu=a100:NoSchedule, spot:PreferNoSchedule');
});
