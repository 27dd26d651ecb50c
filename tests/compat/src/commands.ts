import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freezePlugins, pluginBreaks } from './plugins.js';
import { schemaBreaks } from './schema.js';
import type { Surface } from './surface.js';

export interface Result {
  readonly passed: boolean;
  readonly lines: readonly string[];
}

/** The report follows the code, and the baseline stays as the last release left it. */
const FILES: Record<keyof Surface, string> = {
  report: 'report/sdk.api.md',
  runtime: 'baseline/sdk-runtime.txt',
  schema: 'baseline/schema.graphql',
};
const PLUGINS = 'baseline/plugins';

const read = (folder: string, part: keyof Surface) =>
  readFileSync(join(folder, FILES[part]), 'utf8').replaceAll('\r\n', '\n');

function write(folder: string, part: keyof Surface, surface: Surface): void {
  const path = join(folder, FILES[part]);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, surface[part]);
}

async function describeBreaks(folder: string, surface: Surface): Promise<string[]> {
  const runtime = surface.runtime.split('\n');
  const vanished = read(folder, 'runtime')
    .split('\n')
    .filter((line) => !runtime.includes(line));
  const breaks = [
    ...schemaBreaks(read(folder, 'schema'), surface.schema).map((text) => `GraphQL: ${text}`),
    ...vanished.map((line) => `SDK: ${line} is no longer there at run time`),
    ...(await pluginBreaks(join(folder, PLUGINS))).map((text) => `Plugin: ${text}`),
  ];
  if (breaks.length === 0) return [];
  return ['These changes break users of the last release:', ...breaks.map((text) => `  ${text}`)];
}

export async function check(folder: string, surface: Surface): Promise<Result> {
  const lines = await describeBreaks(folder, surface);
  if (lines.length > 0) lines.push('Undo them, or see docs/contributing/compatibility.md.');
  if (read(folder, 'report') !== surface.report) {
    lines.push("The SDK's report is out of date. Run npm run compat -- update, and commit it.");
  }
  if (lines.length > 0) return { passed: false, lines };
  return { passed: true, lines: ["The last release's plugins and GraphQL clients still work."] };
}

export function update(folder: string, surface: Surface): Promise<Result> {
  write(folder, 'report', surface);
  return check(folder, surface);
}

export async function release(
  folder: string,
  surface: Surface,
  { breaking = false } = {},
): Promise<Result> {
  const lines = await describeBreaks(folder, surface);
  if (lines.length > 0 && !breaking) {
    return { passed: false, lines: [...lines, 'If they are meant, add --breaking.'] };
  }
  for (const part of ['report', 'runtime', 'schema'] as const) write(folder, part, surface);
  await freezePlugins(join(folder, PLUGINS));
  return { passed: true, lines: [...lines, 'The baseline has moved. Commit tests/compat/.'] };
}
