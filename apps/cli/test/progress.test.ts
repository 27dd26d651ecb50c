// `berth execute` against a scripted server, for what a real one does only by mishap.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';

const workspace = new Workspace();
const servers = [];
afterAll(async () => {
  await workspace.remove();
  for (const server of servers) server.close();
});

const answer = (body) => (response) => response.end(JSON.stringify(body));
const refusal = (code) => answer({ errors: [{ message: 'No.', extensions: { code } }] });
const hangUp = (response) => response.destroy();
const badGateway = (response) => response.writeHead(502).end('Bad Gateway');

/** The plan, once its one move has been through `statuses`. */
function after(statuses, reason = null) {
  const history = ['PLANNED', ...statuses].map((status) => ({
    status,
    at: '2026-03-01T12:00:00.000Z',
    reason: status === 'FAILED' ? reason : null,
  }));
  const move = { workloadId: '100', workloadName: 'web', fromNodeId: 'a', toNodeId: 'b' };
  const migrations = [{ ...move, status: history.at(-1).status, history }];
  const decision = { id: 'd1', clusterId: 'c', kind: 'REBALANCE', outcome: 'DECIDED', migrations };
  return answer({ data: { decision } });
}
const running = after(['QUEUED', 'RUNNING']);

/** The plan is found, and then `replies` are given in turn, the last one for ever. */
async function execute(replies, flags = '') {
  const script = [after([]), ...replies];
  const server = createServer((_, response) =>
    (script.length > 1 ? script.shift() : script[0])(response),
  );
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = { BERTH_URL: `http://127.0.0.1:${server.address().port}`, BERTH_TOKEN: 't' };
  return workspace.start(`execute d1 ${flags}`.trim(), env);
}

const resultOf = async (replies, flags) => (await execute(replies, flags)).ended;

describe.concurrent('following a plan', () => {
  test('rides out a lost reply, a restart and a retryable error, and tells each change once', async () => {
    const succeeded = after(['QUEUED', 'RUNNING', 'SUCCEEDED']);
    const { code, stdout, stderr } = await resultOf([
      hangUp,
      running,
      badGateway,
      refusal('DATABASE_UNAVAILABLE'),
      succeeded,
    ]);
    expect(code).toBe(0);
    expect(stdout.match(/[A-Z]{6,}/g)).toEqual(['QUEUED', 'RUNNING', 'SUCCEEDED']);
    expect(stderr.match(/Trying again/g)).toHaveLength(2);
  });

  test('a failed move exits with 1, its reason on one line and without escapes', async () => {
    const failed = after(['QUEUED', 'RUNNING', 'FAILED'], 'link\u001b[2J\ndown');
    const { code, stdout } = await resultOf([running, failed]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/FAILED +web \(100\) a -> b: link down\n1 migration: 1 failed\.\n$/);
  });

  test('an error that will not pass ends the watch, and says how to go on', async () => {
    const { code, stderr } = await resultOf([running, refusal('UNAUTHENTICATED')]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/UNAUTHENTICATED.*berth execute d1/s);
  });

  test("a pushed cluster's queue is not waited for", async () => {
    const pushed = answer({ data: { cluster: { connector: 'inventory' } } });
    const { code, stdout } = await resultOf([after(['QUEUED']), pushed]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/1 queued\.\n.*client carries out the rest/);
  });

  test('--no-wait returns while the move runs', async () => {
    const { code, stdout } = await resultOf([running], '--no-wait');
    expect(code).toBe(0);
    expect(stdout).toContain('1 running');
  });

  test('Ctrl-C stops watching, and says how to cancel', async () => {
    const { child, stop } = await execute([running]);
    await once(child.stdout, 'data');
    const { code, stderr } = await stop('SIGINT');
    expect(code).toBe(130);
    expect(stderr).toMatch(/the migrations go on.*berth cancel d1\n$/s);
  });
});
