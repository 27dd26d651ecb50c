import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readDocument } from '../src/documents.js';
import { readInventoryFile } from '../src/index.js';
import { failureOf, folderWith, pluginSource, setUp } from './folder.js';

const read = async (content, name = 'file.yaml') =>
  readDocument((await folderWith({ [name]: content }))(name));

describe.each([
  ['file.yaml', '# a comment\nzone: Köln # another\nnote: "a # b"\n'],
  ['file.JSON', '{\n"zone": "Köln",\n"note": "a # b"\n}\n'],
])('%s', (name, text) => {
  const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');

  it.each([
    ['UTF-8', text],
    ['UTF-8 with a BOM', `\uFEFF${text}`],
    ['UTF-16LE', utf16()],
    ['UTF-16BE', utf16().swap16()],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a Markdown fence', `\n\`\`\`${name.slice(5)}\n${text}\`\`\`\n`],
  ])('is read in %s', async (_, content) => {
    expect(await read(content, name)).toEqual({ zone: 'Köln', note: 'a # b' });
  });
});

describe('YAML', () => {
  it.each([
    ['id: 007', { id: '007' }],
    ['nodeId: 1e3', { nodeId: '1e3' }],
    ['nodeIds: [01, 0x1F]', { nodeIds: ['01', '0x1F'] }],
    ['id: 12345678901234567890', { id: '12345678901234567890' }],
    ['a: "\u00A0b" #\u00A0“c”\nd: it’s\u00A0so', { a: '\u00A0b', d: 'it’s\u00A0so' }],
    ['zone: no', { zone: 'no' }],
    [
      'labels: { version: 1.10, ssd: True, 007: x }',
      { labels: { version: '1.10', ssd: 'True', '007': 'x' } },
    ],
    ['options: { password: 1234, poolId: 007 }', { options: { password: '1234', poolId: '007' } }],
  ])('%s means what it spells', async (text, expected) => {
    expect(await read(text)).toEqual(expected);
  });

  it.each([
    ['memoryMiB: 1e3', { memoryMiB: 1000 }],
    ['extra: { storage: 100 }', { extra: { storage: 100 } }],
    [
      'options: { value: 0.5, vlanId: 10, template: true }',
      { options: { value: 0.5, vlanId: 10, template: true } },
    ],
  ])('%s is not turned into text', async (text, expected) => {
    expect(await read(text)).toEqual(expected);
  });

  it('has anchors and merge keys, used as often as a large cluster needs', async () => {
    const copies = Array.from({ length: 300 }, (_, i) => `- { <<: *first, id: n${i} }`);
    const nodes = await read(['- &first { id: a, cpuCores: 8 }', ...copies].join('\n'));
    expect(nodes.at(-1)).toEqual({ id: 'n299', cpuCores: 8 });
  });

  it.each([
    ['a: 1\na: 2', 'at line 2, column 1, a key is given twice'],
    ['a:\n\tb: 1', 'at line 2, column 1, a tab is used to indent'],
    ['a:\n\u00A0\u00A0b: 1', 'at line 2, column 1, there is a no-break space (U+00A0)'],
    ['a: 1\nb:\u00A02', 'at line 2, column 3, there is a no-break space'],
    ['a:\n  -\u00A0b', 'at line 2, column 4, there is a no-break space'],
    ['id: a\u00A0', 'at line 1, column 6, there is a no-break space'],
    ['id: a\u00A0# ours', 'at line 1, column 6, there is a no-break space'],
    ['id: "a"\u00A0', 'at line 1, column 8, there is a no-break space'],
    ['id: \u200Ba', 'at line 1, column 5, there is an unusual or invisible space (U+200B)'],
    ['id: “a”', 'at line 1, column 5, there is a curly quote'],
    ['Try this:\n```yaml\na: 1\n```', 'at line 2, column 1, there is a Markdown code fence'],
    ['{ memoryMiB: 1,024 }', 'at line 1, column 15, a number has a comma'],
    ['a: 1\ra: 2', 'at line 2, column 1, a key is given twice'],
    ['a: 1\n---\nb: 2', 'a second document starts'],
    ['a: &loop [*loop]', 'at line 1, column 11, an alias is inside its own anchor'],
    ['a: { token: ${TOKEN} }', 'quote any value that holds ${NAME}'],
  ])('%j is refused with the place and the fix', async (text, problem) => {
    await expect(read(text)).rejects.toThrow(problem);
  });
});

describe('a syntax error', () => {
  it.each([
    ['a.yaml', 'password: "hunter2'],
    ['a.yaml', 'password: *hunter2'],
    ['a.yaml', 'password: !hunter2'],
    ['a.yaml', 'password: !hunter2!'],
    ['a.yaml', 'password: !a!hunter2'],
    ['a.yaml', 'password: |hunter2'],
    ['a.yaml', 'password: @hunter2'],
    ['a.yaml', 'password: "\\Uhunter2x"'],
    ['a.yaml', 'password: hunter2: x'],
    ['a.yaml', 'password: ]hunter2'],
    ['a.json', '{"password": hunter2}'],
    ['a.json', '{"password": "hunter2",}'],
    ['a.json', 'hunter2'],
  ])('in %s, %s, names the file and does not quote it', async (name, text) => {
    const error = await failureOf(read(text, name));
    expect(error).toMatchObject({ code: 'BAD_USER_INPUT', message: expect.stringContaining(name) });
    expect(inspect(error)).not.toMatch(/hunter|'h'/);
  });

  it.each([
    ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3, a comma is missing'],
    ['{\r  "a": [1,\r  ]\r}', 'line 3, column 3, a value is missing, or the comma before'],
    ['{\n  "a": True\n}', 'line 2, column 8, this is not a JSON value'],
    ["{\n  'a': 1\n}", 'line 2, column 3, this is not a JSON value'],
    ['{\n  "a": [1', 'line 2, column 10, a closing ] is missing'],
    ['{\n  // ours\n}', 'line 2, column 3, there is a comment'],
    ['{}\n{}', 'line 2, column 1, more follows'],
    ['{ "a": "C:\\ca.pem" }', 'line 1, column 8, a backslash starts no known escape'],
    ['{ "a": 1,024 }', 'line 1, column 9, a number has a comma'],
    ['{\n\u00A0 "a": 1 }', 'line 2, column 1, there is a no-break space (U+00A0)'],
    ['{ “a”: 1 }', 'line 1, column 3, there is a curly quote'],
    ['Here it is:\n```json\n{}\n```', 'line 2, column 1, there is a Markdown code fence'],
    ['```json\n{\n  "a" 1\n}\n```', 'line 3, column 7, a colon is missing'],
  ])('in the JSON %j is at %s', async (text, problem) => {
    await expect(read(text, 'a.json')).rejects.toThrow(`at ${problem}`);
  });

  it('that YAML lets pass is not quoted in a warning either', async () => {
    const warn = vi.spyOn(process, 'emitWarning');
    onTestFinished(() => warn.mockRestore());
    await read('password: {{ hunter2 }}');
    expect(warn).not.toHaveBeenCalled();
  });

  it('that makes a key of a credential is not quoted', async () => {
    const error = await failureOf(
      setUp('clusters: [{ id: a, connector: inventory, options: { token:hunter2 } }]'),
    );
    expect(error.field).toBe('clusters[0].options.token…');
    expect(inspect(error)).not.toContain('hunter2');
  });
});

describe('an inventory file', () => {
  const importer = pluginSource(`connectors: [{
    name: 'acme',
    connect: () => ({}),
    importDocument: (document) => document?.hosts && {
      inventory: { nodes: document.hosts.map((id) => ({ id, cpuCores: 1, memoryMiB: 1 })) },
      warnings: ['sizes are guessed'],
    },
  }]`);

  async function readInventory(content) {
    const { registry } = await setUp('plugins: [./acme.mjs]', { files: { 'acme.mjs': importer } });
    return readInventoryFile((await folderWith({ 'lab.yaml': content }))('lab.yaml'), registry);
  }

  it('is in Berth’s format, or in one that a connector knows', async () => {
    expect(await readInventory('nodes: [{ id: 007, cpuCores: 1, memoryMiB: 1 }]')).toMatchObject({
      snapshot: { nodes: [{ id: '007' }] },
      warnings: [],
    });
    expect(await readInventory('hosts: [a]')).toMatchObject({
      snapshot: { nodes: [{ id: 'a' }] },
      warnings: ['sizes are guessed'],
    });
  });

  it.each([
    ['', 'lab.yaml: is empty; list the nodes'],
    ['# nothing yet\n', 'lab.yaml: is empty; list the nodes'],
    ['- a', 'lab.yaml: must be an object'],
    [
      'nodes: [{ id: a, cpuCores: .inf, memoryMiB: 1 }]',
      'lab.yaml: nodes[0].cpuCores: must be a finite number',
    ],
    [Buffer.from('nodes: [{ id: Köln }]', 'latin1'), 'save the file as UTF-8'],
  ])('is refused with its name and the fix: %#', async (content, message) => {
    await expect(readInventory(content)).rejects.toThrow(message);
  });
});
