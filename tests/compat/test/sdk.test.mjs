import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sdkBreaks } from '../src/sdk.mjs';

// A real report, frozen so that the edits below go on applying.
const report = readFileSync(new URL('fixtures/sdk.txt', import.meta.url), 'utf8');

/** Replaces the first `from` in the declaration that begins with `within`. */
function edit(text, [within, from, to]) {
  const start = text.indexOf(`declare ${within}`);
  const at = start < 0 ? -1 : text.indexOf(from, start);
  if (at < 0) throw new Error(`The report has no ${from} in ${within}.`);
  return text.slice(0, at) + to + text.slice(at + from.length);
}

const add = (name, field) => [`interface ${name}`, '{\n', `{\n${field};\n`];

// A comparison takes half a second, so each table's edits are made together.
const HARMLESS = {
  'a new export': ['type Labels', ';', '; export declare function more(): void;'],
  'a field on what users read': add('ClusterView ', 'readonly region: string'),
  'a field on the model that inventories may leave out': add('Node ', 'readonly rack: string'),
  'a method on what users call': add('WhatIf ', 'reset(): void'),
  'an optional field on an answer': add('Ranking ', 'readonly note?: string'),
  'an optional method on a contract': add('Strategy<', 'warm?(): void'),
  'a required field made optional in an answer': ['interface FilterVerdict', 'reason:', 'reason?:'],
  'a wider answer': ['interface Finding', "'ok'", "'ok' | 'info'"],
  'another form of answer': ['type DrainProgress', '=', "= | { readonly state: 'paused' }"],
  'a field that is now always there': ['interface PlaceRequest', 'freeStorage?', 'freeStorage'],
  'one more argument to a contract': ['interface Filter<', 's: Options', 's: Options, n: number'],
  'an optional parameter': ['function compareIds', 'b: string', 'b: string, c?: boolean'],
  'a wider parameter': ['function badInput', 'field: string', 'field: string | number'],
  'a result that is never undefined': ['function labelOf', ' | undefined', ''],
  'a result in place of none': ['interface WhatIf', 'undo(): void', 'undo(): boolean'],
  'a renamed parameter': ['function messageOf', 'error', 'thrown'],
  'a renamed type parameter': [
    'function parseInput',
    '<Output>(\n  schema: z.ZodType<Output>,\n  value: unknown,\n  root?: string,\n): Output',
    '<T>(schema: z.ZodType<T>, value: unknown, root?: string): T',
  ],
  "a constant's value": ['const TIE_TOLERANCE', '1e-12', '1e-9'],
  'a method on a class': ['class Secret', '#private;', '#private; equals(other: Secret): boolean;'],
  'an alias written out': ['interface Pool ', 'Labels', 'Readonly<Record<string, string>>'],
};

const BREAKING = {
  'messageOf is no longer exported': ['function messageOf', 'messageOf', 'textOf'],
  'fields.note is no longer exported': ['namespace fields', 'note,', ''],
  'Node.zone was removed': ['interface Node ', 'readonly zone?: string;', ''],
  'Ranking.terms was removed': ['interface Ranking', 'terms?', 'parts?'],
  'Strategy.measure was removed': ['interface Strategy<', 'measure?', 'gauge?'],
  'Plugin.license is new and required': add('Plugin ', 'readonly license: string'),
  'Drainer.pause is new and required': add('Drainer ', 'pause(): void'),
  'Finding.fix is now required': ['interface Finding', 'fix?', 'fix'],
  'Inventory.templates is now required': ['interface Inventory', 'templates?', 'templates'],
  'ClusterView.now may now be absent': ['interface ClusterView', 'now:', 'now?:'],
  'MigrateRequest.maxMigrations changed from number to number | null': [
    'interface MigrateRequest',
    'number',
    'number | null',
  ],
  'FilterVerdict.allowed changed from number | boolean to boolean': [
    'interface FilterVerdict',
    'number | ',
    '',
  ],
  'Filter.filter(options) was removed': ['interface Filter<', ', options: Options', ''],
  'Connection.close() changed from Promise<void> to void[]': [
    'interface Connection ',
    'close?(): Promise<void>',
    'close?(): void[]',
  ],
  'WhatIf.targets(workload) changed from number to 0': ['interface WhatIf', ': number', ': 0'],
  'compareIds needs more arguments': ['function compareIds', 'b: string', 'b: string, c: 1'],
  'Secret.reveal was removed': ['class Secret', 'reveal', 'show'],
  'ScaleOutRequest.resources[] changed from string to number': [
    'interface ScaleOutRequest',
    'string[]',
    'number[]',
  ],
  'Reading.warnings changed from readonly string[] to string[]': [
    'interface Reading',
    'readonly string[]',
    'string[]',
  ],
  'fields.size changed from ZodNumber to ZodType<number, unknown, $ZodTypeInternals<number, unknown>>':
    ['const size', 'z.ZodNumber', 'z.ZodType<number>'],
  'Mismatch.code changed from "NODE_SELECTOR" | "NODE_AFFINITY" | "TAINT" to "NODE_SELECTOR" | "NODE_AFFINITY"':
    ['interface Mismatch', " | 'TAINT'", ''],
  'WorkloadState changed from "running" | "pending" | "stopped" | "finished" to "running" | "pending" | "stopped" | "finished" | "lost"':
    ['type WorkloadState', ';', " | 'lost';"],
};

test('harmless changes pass', () => {
  expect(sdkBreaks(report, Object.values(HARMLESS).reduce(edit, report))).toEqual([]);
});

describe('breaking changes', () => {
  let found;
  const breaks = () => (found ??= sdkBreaks(report, Object.values(BREAKING).reduce(edit, report)));
  test.each(Object.keys(BREAKING))('%s', (sentence) => expect(breaks()).toContain(sentence));
});

test('a required field breaks a type that users build as well as read', () => {
  const after = edit(report, add('Disk ', 'readonly tier: string'));
  expect(sdkBreaks(report, after)).toEqual(['Disk.tier is new and required']);
});

test('a report that does not compile is an error, since its types would match anything', () => {
  expect(() => sdkBreaks('export type A = 1;', 'export type A = Gone;')).toThrow(/Gone/);
});
