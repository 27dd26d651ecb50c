import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startLocalPostgres } from '@berth/local-postgres';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseHead } from '../src/audit/heads.js';
import { filterOf } from '../src/history/filter.js';
import { graphql, Workspace } from './berth.js';

const workspace = new Workspace({ 'berth.yaml': '', 'old.csv': 'kept' });
const pathOf = (name) => join(workspace.folder, name);
const read = (name) => readFileSync(pathOf(name), 'utf8');
let postgres, server, placed, planned;
const run = (command, env = {}) =>
  workspace.run(command, { BERTH_URL: server.url, BERTH_TOKEN: server.token, ...env });

beforeAll(async () => {
  postgres = await startLocalPostgres({ dataDir: workspace.dataDir, durable: false });
  server = await workspace.serve('', { DATABASE_URL: postgres.url });
  const node = (id, usedCpuCores) => ({
    id,
    cpuCores: 10,
    memoryMiB: 10_240,
    usedCpuCores,
    usedMemoryMiB: 1024,
  });
  const inventory = {
    nodes: [node('a', 6), node('b', 2)],
    workloads: [{ id: '100', nodeId: 'a', cpuCores: 1, memoryMiB: 512 }],
  };
  ({ placed, planned } = await graphql(
    server,
    `
      mutation ($inventory: JSON!) {
        putInventory(clusterId: "c", inventory: $inventory) {
          id
        }
        placed: place(
          input: { clusterId: "c", workloads: [{ name: "web", cpuCores: 1, memoryMiB: 1024 }] }
        ) {
          id
        }
        planned: evacuate(input: { clusterId: "c", nodeIds: ["a"] }) {
          id
        }
      }
    `,
    { inventory },
  ));
});
afterAll(async () => {
  await postgres.stop();
  await workspace.remove();
});

describe.concurrent('on a server', () => {
  test('history lists the newest decisions, and says how to go on', async () => {
    const { stdout, stderr } = await run('history --limit 1');
    expect(stdout).toMatch(
      new RegExp(`^When.*\\n\\S+ +${planned.id} +c +EVACUATE +DECIDED +admin .*\\n$`),
    );
    expect(stderr).toContain(`--after ${planned.id}`);
  });

  test("history tells a workload's story, oldest first", async () => {
    const { stdout } = await run('history --workload web --from 1h');
    expect(stdout).toMatch(/decision\.made.*web was given room on b/);
  });

  test('history counts', async () => {
    const { stdout } = await run('history --count-by kind,node --kind place --json');
    expect(JSON.parse(stdout)).toEqual([{ kind: 'PLACE', nodeId: 'b', nodeName: 'b', count: 1 }]);
  });

  test('explain shows a plan, and the gap that ruled a node out', async () => {
    expect((await run(`explain ${planned.id}`)).stdout).toMatch(/^move 100 from a to b +PLANNED/m);
    expect((await run(`explain ${placed.id} --node a`)).stdout).toMatch(
      /^freeCpu +0\.20000 \(0\.400\) +0\.40000 \(0\.800\) +0\.20000$/m,
    );
  });

  test('replay fails when the answer is another', async () => {
    expect(await run(`replay ${placed.id}`)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Identical\.\n$/),
    });
    expect(await run(`replay ${placed.id} --option cpuWeight=0`)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/^web on b +web on a$/m),
    });
  });

  test('backtest shows progress, and then both histories', async () => {
    const { code, stdout, stderr } = await run(
      'backtest --cluster c --strategy weighted-score --option cpuWeight=0',
    );
    expect([code, stderr]).toEqual([0, expect.stringContaining('100%')]);
    expect(stdout).toMatch(/^Peak CPU load +60\.0% +70\.0%$/m);
    expect(stdout).toMatch(/1 of 1 request differently[^]*docs\/how-to\/audit\.md/);
  });

  test('export writes to stdout or a file', async () => {
    const { stdout } = await run('audit export --type inventory --type policy');
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line).type),
    ).toEqual(['policy.changed', 'inventory.pushed']);
    await run('audit export --kind evacuate --output plans.csv');
    expect(read('plans.csv').split('\r\n')).toEqual([
      expect.stringContaining('"createdAt"'),
      expect.stringContaining(planned.id),
      '',
    ]);
    const placements = await run('audit export --of placements --workload web');
    expect(JSON.parse(placements.stdout)).toMatchObject({ decisionId: placed.id, memoryMiB: 1024 });
  });

  test("a new export is its owner's alone", async () => {
    await run('audit export --output kept.jsonl');
    expect(statSync(pathOf('kept.jsonl')).mode & 0o777).toBe(0o600);
  });

  test('--save-heads replaces neither heads that no longer match nor another kind of file', async () => {
    const earlier = [{ clusterId: 'c', sequence: 1, hash: '0'.repeat(64) }];
    workspace.write('earlier.json', earlier);
    const { code, stdout } = await run('audit verify --save-heads earlier.json');
    expect([code, JSON.parse(read('earlier.json'))]).toEqual([2, earlier]);
    expect(stdout).toContain('KEPT_HEAD_MISMATCH');

    const { stderr } = await run('audit verify --save-heads old.csv');
    expect(stderr).toMatch(/--save-heads: old.csv is not a list of heads.*line 1, column 1/);
    expect(read('old.csv')).toBe('kept');
  });

  test('an export that breaks off fails, and leaves the earlier file', async () => {
    const breaking = createServer((_, response) => {
      response
        .writeHead(200, { 'content-type': 'text/csv' })
        .write('"id"\r\n', () => response.destroy());
    });
    await once(breaking.listen(0, '127.0.0.1'), 'listening');
    const ended = await run('audit export --output old.csv', {
      BERTH_URL: `http://127.0.0.1:${breaking.address().port}`,
    });
    breaking.close();
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining('broke off') });
    expect(readdirSync(workspace.folder).filter((name) => name.startsWith('old'))).toEqual([
      'old.csv',
    ]);
    expect(read('old.csv')).toBe('kept');
  });

  test('verify saves the heads only when all is intact, and checks them on the database too', async () => {
    expect((await run('audit verify --save-heads heads.json')).code).toBe(0);
    const { sequence } = JSON.parse(read('heads.json')).find(({ clusterId }) => clusterId === 'c');
    const { code, stdout } = await run([
      'audit',
      'verify',
      '--database-url',
      postgres.url,
      '--heads',
      'heads.json',
      '--head',
      `c:${sequence}:${'0'.repeat(64)}`,
      '--save-heads',
      'next.json',
      '--json',
    ]);
    expect([code, existsSync(pathOf('next.json'))]).toEqual([2, false]);
    expect(JSON.parse(stdout).logs[1]).toMatchObject({
      keptHeadsMatched: 1,
      problems: [{ code: 'KEPT_HEAD_MISMATCH', sequence }],
    });
  });
});

test('a head may name the log of tokens, or a cluster with colons', () => {
  const hash = 'a'.repeat(64);
  expect(parseHead(`:3:${hash}`)).toEqual({ clusterId: null, sequence: 3, hash });
  expect(parseHead(`eu:1:3:${hash.toUpperCase()}`)).toEqual({
    clusterId: 'eu:1',
    sequence: 3,
    hash,
  });
  expect(() => parseHead('c:3:abc')).toThrow('CLUSTER:SEQUENCE:HASH');
});

test('a filter that the list does not have is refused, not dropped', () => {
  expect(() => filterOf({ tenant: 'acme' }, 'events')).toThrow('--tenant selects decisions');
});
