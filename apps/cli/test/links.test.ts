import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { anchorOf } from '../../../tools/scripts/reference/markdown.js';

const root = join(import.meta.dirname, '../../..');
const manual = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map(
  (name) => `docs/${name}`,
);
const pages = ['README.md', 'CHANGELOG.md', ...manual.filter((name) => name.endsWith('.md'))];

const proseOf = (page) => readFileSync(join(root, page), 'utf8').replace(/^ *```.*?^ *```$/gms, '');

/** GitHub numbers a heading that is repeated. */
function anchorsIn(page) {
  const anchors = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    anchorOf(heading.replace(/\]\(.*?\)/g, '')),
  );
  return anchors.map((anchor, at) => {
    const repeats = anchors.slice(0, at).filter((earlier) => earlier === anchor).length;
    return repeats === 0 ? anchor : `${anchor}-${repeats}`;
  });
}

function linksIn(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

const links = pages.flatMap(linksIn);

test('every relative link leads to a file, and to a heading that it has', () => {
  const anchors = new Map(pages.map((page) => [page, anchorsIn(page)]));
  const resolves = ({ target, anchor }) =>
    existsSync(join(root, target)) &&
    (!anchor || (anchors.get(target) ?? anchorsIn(target)).includes(anchor));
  const broken = links.filter((link) => !resolves(link));
  expect(broken.map(({ page, target, anchor }) => [page, target, anchor])).toEqual([]);
});

test('every page can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const from of reached) {
    for (const { page, target } of links) if (page === from) reached.add(target);
  }
  expect(pages.filter((page) => !reached.has(page))).toEqual([]);
});
