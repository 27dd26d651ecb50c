import { startTestServer } from '@berth/connector-proxmox/test-server';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Workspace } from './berth.js';

const workspace = new Workspace({
  'berth.yaml': `clusters:
  - id: fra1
    connector: proxmox
    options: { urls: ["\${PVE_URL}"], token: "\${PVE_TOKEN}" }`,
});
let sound, underPrivileged;
beforeAll(async () => {
  sound = await startTestServer();
  underPrivileged = await startTestServer({ acl: { '/': { privileges: ['VM.Audit'] } } });
});
afterAll(() => Promise.all([sound.close(), underPrivileged.close(), workspace.remove()]));

const pointAt = ({ url, token }) => ({ PVE_URL: url, PVE_TOKEN: token });

describe.concurrent('check', () => {
  test('passes a sound cluster, and reports on every subject', async () => {
    const { code, stdout } = await workspace.run('check --json', pointAt(sound));
    const { ok, findings } = JSON.parse(stdout);
    expect({ code, ok }).toEqual({ code: 0, ok: true });
    expect(new Set(findings.map(({ subject }) => subject))).toEqual(
      new Set(['configuration', 'plugins', 'cluster fra1', 'database']),
    );
  });

  test('names a missing privilege and the command that grants it, but not the secret', async () => {
    const { code, stdout, stderr } = await workspace.run('check', pointAt(underPrivileged));
    expect(code).toBe(1);
    expect(stdout).toMatch(/error .*Sys\.Audit.*\n +fix .*pveum/s);
    expect(stdout + stderr).not.toContain(underPrivileged.token.split('=')[1]);
  });

  test('reports a bad configuration and an unreachable database together', async () => {
    const DATABASE_URL = `postgres://berth:hunter2@${encodeURIComponent(workspace.folder)}/berth`;
    const { code, stdout } = await workspace.run('check --json', { DATABASE_URL });
    expect(code).toBe(1);
    expect(JSON.parse(stdout).findings).toMatchObject([
      { subject: 'configuration', level: 'error', message: expect.stringContaining('PVE_URL') },
      { subject: 'database', level: 'error', message: expect.stringContaining('DATABASE_URL') },
    ]);
    expect(stdout).not.toContain('hunter2');
  });
});
