import { readdirSync, readFileSync } from 'node:fs';
import { z } from '@berth/sdk';
import { describe, expect, test } from 'vitest';
import { CODE_TABLES, REFUSALS } from '../../../tools/scripts/reference/codes.js';
import { generateReference } from '../../../tools/scripts/reference/index.js';
import { KeyTables } from '../../../tools/scripts/reference/keys.js';
import { anchorOf } from '../../../tools/scripts/reference/markdown.js';
import { convert } from '../../../tools/scripts/schemas/convert.js';
import { createProgram } from '../dist/commands.js';
import { findCommand, TOPICS } from '../dist/help/help.js';
import { CLIENT_VARIABLES, SERVER_VARIABLES } from '../dist/help/variables.js';

const root = new URL('../../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const sourceIn = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => read(`${folder}/${file}`))
    .join('\n');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const without = (all, known) => [...new Set(all)].filter((one) => !known.includes(one));

// Generating fails on a command, a flag, a key or a field that has no description.
const pages = await generateReference();

test.each(Object.keys(pages))('%s is what "npm run generate" writes', (path) => {
  expect(read(path)).toBe(pages[path]);
});

test.each(Object.keys(pages))('no two headings of %s have the same anchor', (path) => {
  const anchors = matches(pages[path], /^#{2,} (.*)$/gm).map(anchorOf);
  expect(anchors.filter((anchor, at) => anchors.indexOf(anchor) !== at)).toEqual([]);
});

test('a key with no description is refused, however deep it lies', () => {
  const schema = z.object({
    pools: z.array(z.object({ size: z.number() })).describe('The pools.'),
  });
  expect(() => new KeyTables(2).of(convert(schema))).toThrow('pools[].size has no description');
});

describe('the help', () => {
  const program = createProgram();

  test('has examples that use only flags which exist', () => {
    const helps = Object.assign({}, ...TOPICS.map(({ commands }) => commands));
    const unknown = Object.entries(helps).flatMap(([own, { examples }]) =>
      examples.flatMap((example) => {
        const path = Object.keys(helps).find((one) => example.startsWith(`berth ${one} `)) ?? own;
        const flags = findCommand(program, path).options.map(({ long }) => long);
        return without(matches(example, / (--[\w-]+)/g), flags).map((flag) => ({ flag, example }));
      }),
    );
    expect(unknown).toEqual([]);
  });

  test('follows the flags with examples and exit codes, within 80 columns', () => {
    let help = '';
    findCommand(program, 'replay')
      .configureOutput({ writeOut: (text) => (help += text) })
      .outputHelp();
    expect(help).toMatch(/--strategy[^]*Examples:\n {2}berth replay [^]*Exit codes:\n {2}0 /);
    expect(help).not.toMatch(/.{81}/);
  });

  test('has every variable that the command reads', () => {
    const used = matches(sourceIn('apps/cli/src'), /[vV]ariable\('([A-Z_]+)'\)/g);
    const described = [...SERVER_VARIABLES, ...CLIENT_VARIABLES].map(({ name }) => name);
    expect(used).toContain('BERTH_URL');
    expect(without(used, described)).toEqual([]);
  });
});

describe('the tables in tools/scripts/reference/codes', () => {
  const codesOf = (tables) => tables.flatMap(({ codes }) => Object.keys(codes));
  const strategies = readdirSync(new URL('plugins', root)).filter((name) =>
    name.startsWith('strategy-'),
  );
  const folders = [
    'packages/engine/src',
    'apps/api/src/features/placement',
    ...strategies.map((name) => `plugins/${name}/src`),
  ];
  const NOT_CODES = 'UTC MIGRATION DISK_MOVE NODE_REMOVAL NODE_ORDER NODE_SERVICE LEVELLING'.split(
    ' ',
  );
  const QUOTED_CAPITALS = /'([A-Z][A-Z_]{2,})'/g;
  const written = matches(folders.map(sourceIn).join('\n'), QUOTED_CAPITALS);

  test('have every code that the engine, a strategy or an error can give', () => {
    const errors = read('packages/sdk/src/errors.ts') + read('packages/client/src/error.ts');
    const enumValues = matches(read('apps/api/schema.graphql'), /^ {2}([A-Z_]+)$/gm);
    const all = [...written, ...matches(errors, QUOTED_CAPITALS)];
    expect(without(all, [...codesOf(CODE_TABLES), ...enumValues, ...NOT_CODES])).toEqual([]);
  });

  test('have no refusal that is never given', () => {
    const putTogether = ['CPU_CEILING', 'SOFT_AFFINITY_APART', 'SOFT_AFFINITY_TOGETHER'];
    expect(without(codesOf(REFUSALS), [...written, ...putTogether])).toEqual([]);
  });
});
