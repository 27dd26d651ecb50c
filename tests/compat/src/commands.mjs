import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { schemaBreaks } from './schema.mjs';
import { sdkBreaks } from './sdk.mjs';

// The schema is committed already, so it is its own report.
const REPORT = { types: 'sdk.d.ts', runtime: 'sdk-runtime.txt' };
const BASELINE = { ...REPORT, schema: 'schema.graphql' };

function read(folder, files) {
  const textOf = (file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n');
  return Object.fromEntries(Object.entries(files).map(([part, file]) => [part, textOf(file)]));
}

function write(folder, files, surface) {
  mkdirSync(folder, { recursive: true });
  for (const [part, file] of Object.entries(files))
    writeFileSync(join(folder, file), surface[part]);
}

/** The code itself is compared with the baseline, so no report can hide a break. */
function describeBreaks(folder, surface) {
  const baseline = read(join(folder, 'baseline'), BASELINE);
  const runtime = surface.runtime.split('\n');
  const vanished = baseline.runtime.split('\n').filter((line) => !runtime.includes(line));
  const breaks = [
    ...schemaBreaks(baseline.schema, surface.schema).map((text) => `GraphQL: ${text}`),
    ...sdkBreaks(baseline.types, surface.types).map((text) => `SDK: ${text}`),
    ...vanished.map((line) => `SDK: ${line} is no longer there at run time`),
  ];
  if (breaks.length === 0) return [];
  return ['These changes break users of the last release:', ...breaks.map((text) => `  ${text}`)];
}

export function check(folder, surface) {
  const lines = describeBreaks(folder, surface);
  if (lines.length > 0) lines.push('Undo them, or see docs/compatibility.md.');
  const report = read(join(folder, 'report'), REPORT);
  if (Object.keys(REPORT).some((part) => report[part] !== surface[part])) {
    lines.push("The SDK's report is out of date. Run npm run compat -- update, and commit it.");
  }
  if (lines.length > 0) return { passed: false, lines };
  return { passed: true, lines: ['The SDK and the schema are compatible with the last release.'] };
}

export function update(folder, surface) {
  write(join(folder, 'report'), REPORT, surface);
  return check(folder, surface);
}

export function release(folder, surface, { breaking = false } = {}) {
  const lines = existsSync(join(folder, 'baseline', BASELINE.types))
    ? describeBreaks(folder, surface)
    : [];
  if (lines.length > 0 && !breaking) {
    return { passed: false, lines: [...lines, 'If they are meant, add --breaking.'] };
  }
  write(join(folder, 'report'), REPORT, surface);
  write(join(folder, 'baseline'), BASELINE, surface);
  return { passed: true, lines: [...lines, 'The baseline has moved. Commit tests/compat/.'] };
}
