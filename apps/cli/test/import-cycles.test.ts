import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../../tools/scripts/run.mjs';

// No file is in a cycle here, and one of the two imports is gone once it is compiled.
const FILES = {
  'one/uses.ts': "export { value } from '../two/value.js';",
  'one/shape.ts': 'export interface Shape {}',
  'two/value.ts': "import type { Shape } from '../one/shape.js';\nexport const value: Shape = {};",
};

test('the linter fails on a cycle between folders, even through an import of a type', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'berth-cycles-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries(FILES)) {
    const path = join(cwd, 'packages/sample/src', file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const { status, stdout } = spawnSync(
    join(root, 'node_modules/.bin/depcruise'),
    ['--config', join(root, '.dependency-cruiser.json'), 'packages'],
    { cwd, encoding: 'utf8' },
  );
  expect(stdout).toMatch(/no-cycle-between-folders: packages\/sample\/src\/one/);
  expect(status).not.toBe(0);
});
