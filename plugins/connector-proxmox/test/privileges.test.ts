import { describe, expect, test } from 'vitest';
import { byId, connectByPassword, serve, setUp } from './support.js';

const AUDITOR = ['Sys.Audit', 'VM.Audit', 'Datastore.Audit', 'Pool.Audit'];
const auditor = { privileges: AUDITOR };
const noAccess = { privileges: [] };
const allBut = (missing) => ({ privileges: AUDITOR.filter((name) => name !== missing) });

describe('a token that cannot see node figures or guests', () => {
  const cases = [
    ['Sys.Audit on /,', { '/': noAccess }],
    ['Sys.Audit on /,', { '/': allBut('Sys.Audit') }],
    ['VM.Audit on /vms', { '/': allBut('VM.Audit') }],
    ['Datastore.Audit on /storage', { '/': allBut('Datastore.Audit') }],
    ['on /vms (granted without propagation)', { '/': { ...auditor, propagate: false } }],
    ['VM.Audit on /vms', { '/': auditor, '/vms': noAccess }],
    ['VM.Audit on /vms/105', { '/': auditor, '/vms/105': { privileges: ['VM.Migrate'] } }],
    ['Datastore.Audit on /storage/ceph', { '/': auditor, '/storage/ceph': allBut(AUDITOR[2]) }],
    ['Sys.Audit on /nodes/pve2', { '/': auditor, '/nodes/pve2': noAccess }],
  ];

  test.each(cases)('gets an error naming %s', async (missing, acl) => {
    const { read } = await setUp({ acl });
    await expect(read()).rejects.toThrow(missing);
  });

  test.each(cases)('gets it at the next poll after losing %s', async (missing, acl) => {
    const { server, read } = await setUp();
    await read();
    Object.assign(server.acl, acl);
    await expect(read()).rejects.toThrow(missing);
  });

  test('is told the command that grants the privilege to both it and its user', async () => {
    const { read } = await setUp({ acl: { '/': allBut('VM.Audit') } });
    await expect(read()).rejects.toThrow(
      "pveum acl modify /vms --roles PVEAuditor --users 'berth@pve' --tokens 'berth@pve!test'",
    );
  });
});

test('a user without a token is told to grant to the user alone', async () => {
  const { read } = await connectByPassword(await serve({ acl: {} }));
  await expect(read()).rejects.toThrow("modify / --roles PVEAuditor --users 'berth@pve' --prop");
});

test('a guest that vanishes under NoAccess fails every read until it is visible again', async () => {
  const { server, read } = await setUp();
  await read();
  server.acl['/vms/105'] = noAccess;
  await expect(read()).rejects.toThrow('VM.Audit on /vms/105');
  await expect(read()).rejects.toThrow('VM.Audit on /vms/105');
  delete server.acl['/vms/105'];
  expect((await read()).workloads).toHaveLength(40);
});

test('guests that are deleted just go', async () => {
  const { server, read } = await setUp();
  await read();
  server.cluster.guests.splice(0, 10);
  expect((await read()).workloads).toHaveLength(30);
});

test('rights granted path by path are enough', async () => {
  const acl = { '/': { privileges: ['Sys.Audit'] }, '/vms': auditor, '/storage': auditor };
  expect((await (await setUp({ acl })).read()).workloads).toHaveLength(40);
});

test('a missing Pool.Audit is only a warning', async () => {
  const { workloads, warnings } = await (
    await setUp({ acl: { '/': allBut('Pool.Audit') } })
  ).read();
  expect(byId(workloads, '100').labels).not.toHaveProperty('pool');
  expect(warnings).toEqual([expect.stringContaining('Pool.Audit on /pool')]);
});
