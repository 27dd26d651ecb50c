import { describe, expect, test } from 'vitest';
import { connect, disksOn, guest, setUpGuests, skipSeconds, together } from './support.js';

const RUNNING = { state: 'running' };
const SUCCEEDED = { state: 'succeeded' };
const failure = (text, uncertain = false) => ({
  state: 'failed',
  reason: expect.stringContaining(text),
  uncertain,
});

/** On a clock that moves only when told: a move takes 100 s, and an HA round 10 s. */
async function begin(
  fields = {},
  { losesReply = false, clockSkewMs = 0, others = [], haRules = [] } = {},
) {
  skipSeconds(0);
  const options = { migrationMs: 100_000, haRoundMs: 10_000, clockSkewMs };
  const { server, vm, start } = await setUpGuests(
    [guest(100, fields), ...others],
    { haRules },
    options,
  );
  if (losesReply) server.faults.push({ method: 'POST', connection: 'lose-reply', times: 1 });
  const order = {
    kind: fields.type === 'lxc' ? 'container' : 'vm',
    restartContainers: true,
    copyLocalDisks: true,
  };
  const request = {
    requestedAt: Date.now(),
    handle: (await start(order).catch(() => ({}))).handle,
  };
  /** Each look is by a new connection, as after a crash. */
  const after = async (seconds) => {
    skipSeconds(seconds);
    const { progress } = await connect({ urls: [server.url], token: server.token });
    return progress(request, order);
  };
  return { server, vm, request, after };
}

describe('a plain guest', () => {
  test('is done when its task is, not when it first shows on the target', async () => {
    const { vm, after } = await begin();
    expect(await after(95)).toMatchObject(RUNNING);
    expect(vm).toMatchObject({ node: 'b', lock: 'migrate' });
    expect(await after(5)).toEqual(SUCCEEDED);
  });

  test('a task ends WARNINGS: 1', async () => {
    expect(await (await begin({ migrationFault: 'warnings' })).after(100)).toEqual(SUCCEEDED);
  });

  test('a failed task that moved the guest is a success with a note if it runs, even under a lock', async () => {
    const { vm, after } = await begin({ migrationFault: 'problems-moved' });
    const noted = { ...SUCCEEDED, note: 'migration problems: cleanup failed' };
    expect(await after(100)).toEqual(noted);
    vm.lock = 'migrate';
    expect(await after(0)).toEqual(noted);
  });

  test("a failure names the cause from beyond the log's first page, or does without", async () => {
    const { server, after } = await begin({ migrationFault: 'abort' });
    expect(await after(100)).toEqual(
      failure('migration aborted: the tunnel to the target broke; guest guest-100 (100) is on a'),
    );
    server.faults.push({ path: /log$/, status: 500 });
    expect(await after(0)).toEqual(failure('migration aborted; guest guest-100 (100) is on a'));
  });

  test('a lock left on the source makes a failure uncertain', async () => {
    const { vm, after } = await begin({ migrationFault: 'abort' });
    await after(100);
    vm.lock = 'migrate';
    expect(await after(301)).toEqual(failure('locked (migrate)', true));
  });

  test('a held move runs until it is released', async () => {
    const { vm, after } = await begin({ migrationMs: Infinity });
    expect(await after(86_400)).toMatchObject(RUNNING);
    vm.migrationMs = 0;
    expect(await after(0)).toEqual(SUCCEEDED);
  });

  test('a silent source is no verdict until it leaves the cluster, or the guest arrives', async () => {
    const { server, after } = await begin();
    server.cluster.nodes[0].unreachable = true;
    await expect(after(1)).rejects.toThrow('595');
    server.cluster.nodes[0].status = 'offline';
    expect(await after(1)).toEqual(failure('node a left the cluster', true));
    expect(await after(100)).toEqual(SUCCEEDED);
  });

  test('a task that its node has forgotten is judged by where the guest is', async () => {
    const { vm, progress } = await setUpGuests([guest(100)]);
    const handle = 'UPID:a:00000001:00000001:60000000:qmigrate:100:root@pam:';
    expect(await progress({ handle })).toEqual(failure('no longer knows the task'));
    vm.node = 'b';
    expect(await progress({ handle })).toMatchObject(SUCCEEDED);
  });

  test('a deleted guest is an uncertain failure', async () => {
    const { server, after } = await begin();
    server.cluster.guests.pop();
    expect(await after(100)).toEqual(failure('no longer listed', true));
  });
});

describe('a guest that ran before', () => {
  const leftDown = (text, uncertain = true) => ({ ...failure(text, uncertain), leftDown: true });
  const container = { type: 'lxc' };
  const noStart = { migrationFault: 'no-start' };

  test('a container that does not start on the target has failed, with the cause', async () => {
    const { after } = await begin({ ...container, config: { net0: 'name=eth0,bridge=vmbr9' } });
    expect(await after(100)).toEqual(
      leftDown(
        "migration problems: bridge 'vmbr9' does not exist; command 'pct start 100' failed: exit code 255; guest guest-100 (100) is on b, and is not running (stopped)",
      ),
    );
  });

  test('a VM that is not resumed has failed, and one that was paused before has not', async () => {
    expect(await (await begin(noStart)).after(100)).toEqual(leftDown('not running (paused)'));
    expect(await (await begin({ status: 'paused' })).after(100)).toEqual(SUCCEEDED);
  });

  test.each(['stopped', 'internal-error'])(
    'a VM that is %s after a task that ended OK has failed',
    async (status) => {
      const { vm, after } = await begin();
      await after(100);
      vm.status = status;
      expect(await after(0)).toEqual(
        leftDown(`guest guest-100 (100) is on b, and is not running (${status})`),
      );
    },
  );

  test('a container that a failed move leaves stopped on its own node is down too', async () => {
    const { after } = await begin({ ...container, migrationFault: 'no-restart' });
    expect(await after(100)).toEqual(
      leftDown('guest guest-100 (100) is on a, and is not running', false),
    );
  });

  test('a target that does not answer is no verdict, until it leaves the cluster', async () => {
    const { server, after } = await begin();
    server.cluster.nodes[1].unreachable = true;
    await expect(after(100)).rejects.toThrow('595');
    server.cluster.nodes[1].status = 'offline';
    expect(await after(1)).toEqual(leftDown('on a node that is offline'));
  });

  test('a container is not called down while a silent source may still be starting it', async () => {
    const { server, vm, after } = await begin({ ...container, migrationMs: 200_000 });
    await after(190);
    delete vm.lock;
    server.cluster.nodes[0].unreachable = true;
    await expect(after(1)).rejects.toThrow('595');
    expect(await after(10)).toEqual(SUCCEEDED);
  });

  test.each([
    [{}, SUCCEEDED],
    [noStart, leftDown('in HA state error, and is not running')],
  ])("HA's container with %j is judged once HA has tried to start it", async (fields, verdict) => {
    const { vm, after } = await begin({ ...container, ha: true, ...fields });
    await after(10);
    await after(100);
    expect(await after(10)).toEqual(RUNNING);
    expect(vm).toMatchObject({ node: 'b', status: 'stopped', hastate: 'started' });
    expect(await after(10)).toEqual(verdict);
  });

  test('HA has two minutes to start a container', async () => {
    const { vm, after } = await begin({ ...container, ha: true, ...noStart });
    for (const seconds of [10, 100, 10, 10]) await after(seconds);
    vm.hastate = 'started';
    expect(await after(90)).toEqual(RUNNING);
    expect(await after(11)).toEqual(leftDown('is not running (stopped)'));
  });
});

test('a failure keeps the cause that Proxmox logs before its first error, once', async () => {
  const { after } = await begin({ type: 'lxc', disks: disksOn('lvm'), config: { parent: 'old' } });
  expect((await after(0)).reason).toBe(
    "migration aborted: can't migrate local volume 'lvm:vm-100-disk-0': non-migratable snapshot exists; can't migrate guest - check log; guest guest-100 (100) is on a",
  );
});

describe.each([false, true])('an HA guest (reply lost: %s)', (losesReply) => {
  test("an HA migration's task ends OK at once", async () => {
    const { server, vm, request, after } = await begin({ ha: true }, { losesReply });
    expect(await after(0)).toEqual(RUNNING);
    expect(server.migrations).toEqual([]);
    Object.assign(request, await after(10));
    expect(request.handle).toMatch(/:qmigrate:100:root@pam:$/);
    expect(await after(100)).toEqual(RUNNING);
    expect(vm).toMatchObject({ node: 'b', hastate: 'migrate' });
    expect(await after(10)).toEqual(SUCCEEDED);
  });

  test('a dropped request fails at a deadline', async () => {
    const { after } = await begin({ ha: true, migrationFault: 'ha-drop' }, { losesReply });
    expect(await after(119)).toEqual(RUNNING);
    expect(await after(1)).toEqual(failure('HA dropped the request'));
  });

  test('a failed move fails with its cause, once HA has settled', async () => {
    const { after } = await begin({ ha: true, migrationFault: 'abort' }, { losesReply });
    await after(10);
    expect(await after(100)).toEqual(RUNNING);
    expect(await after(10)).toEqual(failure('the tunnel to the target broke'));
  });

  test('a long move still gets its time to settle, but not for ever', async () => {
    const { vm, after } = await begin({ ha: true, migrationMs: 7_200_000 }, { losesReply });
    await after(10);
    expect(await after(7200)).toEqual(RUNNING);
    await after(10);
    vm.hastate = 'freeze';
    expect(await after(300)).toEqual(failure('HA state freeze', true));
  });

  test('a rule against the target fails at once', async () => {
    const haRules = [
      { rule: 'r', type: 'node-affinity', resources: 'vm:100', nodes: 'a', strict: 1 },
    ];
    const { after } = await begin({ ha: true }, { losesReply, haRules });
    expect(await after(0)).toEqual(failure('b is barred by the node-affinity'));
  });
});

test('a partner that HA takes along can be followed without a request of its own', async () => {
  const others = [guest(101, { ha: true })];
  const { server, after } = await begin(
    { ha: true },
    { others, haRules: [together('r', 'vm:100,vm:101')] },
  );
  await after(10);
  const { progress } = await connect({ urls: [server.url], token: server.token });
  expect((await progress({}, { workloadId: '101' })).handle).toContain(':qmigrate:101:');
});

describe.each([0, -3_600_000, 3_600_000])(
  'a lost reply, with the clocks %i ms apart',
  (clockSkewMs) => {
    test('is found among the running tasks', async () => {
      const { server, after } = await begin({}, { losesReply: true, clockSkewMs });
      expect(await after(1)).toEqual({ ...RUNNING, handle: expect.stringContaining(':qmigrate:') });
      expect(await after(100)).toEqual(SUCCEEDED);
      expect(server.migrations).toHaveLength(1);
    });

    test('is found among the failed tasks, and an earlier one is not mistaken for it', async () => {
      const { request, after } = await begin(
        { migrationFault: 'abort', migrationMs: 5000 },
        { losesReply: true, clockSkewMs },
      );
      expect(await after(10)).toEqual(failure('the tunnel'));
      request.requestedAt = Date.now();
      expect(await after(60)).toEqual({ state: 'absent' });
    });
  },
);

test.each([
  [{}, { state: 'absent' }],
  [{ lock: 'backup' }, { state: 'absent' }],
  [{ ha: true, hastate: 'freeze' }, { state: 'absent' }],
  [{ lock: 'migrate' }, RUNNING],
  [{ ha: true, hastate: 'migrate' }, RUNNING],
  [{ node: 'b' }, SUCCEEDED],
  [{ node: 'c' }, failure('guest guest-100 (100) is on c')],
])('with no task, a guest with %j decides', async (fields, expected) => {
  expect(await (await setUpGuests([guest(100, fields)])).progress({})).toEqual(expected);
});

test.each([
  ['500', ({ faults }) => faults.push({ path: /tasks$/, status: 500 })],
  ['no quorum', ({ cluster }) => (cluster.quorate = false)],
])('a request is never called absent on a partial view: %s', async (text, spoil) => {
  const { server, progress } = await setUpGuests([guest(100)]);
  spoil(server);
  await expect(progress({})).rejects.toThrow(text);
});
