import { failure } from '@berth/kubernetes/test-server';
import { describe, expect, it } from 'vitest';
import { connect, deployment, machine, setReplicas, signal } from './support.js';

const ORDER = { poolId: 'general', flavorId: 'a', zone: 'z1', count: 3 };
const FAILED = { phase: 'Failed', failureMessage: 'no capacity' };
const refusal = (text) => ({ refused: expect.stringContaining(text), outOfCapacity: false });

/** An order of 3 on a deployment of 2, prepared and not yet sent. */
async function prepared(machines = [machine('a', 'old-1', {}, 99), machine('a', 'old-2', {}, 99)]) {
  const target = deployment('a', {}, { replicas: 2 });
  const { fleet, connection } = await connect({ deployments: [target], machines });
  const { ticket } = await connection.scaler.prepare(ORDER, signal);
  return {
    fleet,
    target,
    send: () => connection.scaler.send(ORDER, ticket, signal),
    progress: () => connection.scaler.progress(ORDER, ticket, signal),
  };
}

it.each([
  [deployment('a', { 'berth/max-size': '4' }, { replicas: 2 }), 'grow to 5: its limit is 4'],
  [deployment('a', {}, { paused: true }), 'it is paused'],
  [deployment('a', {}, { zone: 'z2' }), 'No MachineDeployment is the flavor a of general in z1'],
])('refuses to prepare: %#', async (target, text) => {
  const { connection } = await connect({ deployments: [target] });
  expect(await connection.scaler.prepare(ORDER, signal)).toEqual(refusal(text));
});

describe('sending', () => {
  it('adds once, however often it is repeated', async () => {
    const { fleet, send, progress } = await prepared();
    expect(await progress()).toEqual({ state: 'absent' });
    expect([await send(), await send()]).toEqual([undefined, undefined]);
    expect(fleet.writes).toEqual([5]);
    expect(await progress()).toEqual({ state: 'ordered' });
  });

  it('never shrinks a deployment that grows between the read and the write', async () => {
    const { fleet, target, send } = await prepared();
    fleet.beforeWrite = () => setReplicas(target, 8);
    expect(await send()).toBeUndefined();
    expect([fleet.writes, target.spec.replicas]).toEqual([[], 8]);
  });

  it('tries again after a change of status', async () => {
    const { fleet, target, send } = await prepared();
    fleet.beforeWrite = () => void (target.metadata.resourceVersion = '77');
    await send();
    expect(fleet.writes).toEqual([5]);
  });

  it.each([
    [(target) => setReplicas(target, 0), 'was changed by something else'],
    [
      (target) => (target.status = { conditions: [{ type: 'Paused', status: 'True' }] }),
      'is paused',
    ],
    [(target) => (target.metadata.uid = 'remade'), 'is gone'],
    [(target) => (target.metadata.annotations['berth/max-size'] = '4'), 'its limit is 4'],
    [(target) => delete target.metadata.annotations['berth/pool'], 'no longer has the annotation'],
  ])('refuses after a change: %#', async (change, text) => {
    const { fleet, target, send } = await prepared();
    change(target);
    expect(await send()).toEqual(refusal(text));
    expect(fleet.writes).toEqual([]);
  });

  it('does not repeat an order that someone undid', async () => {
    const { fleet, target, send, progress } = await prepared();
    await send();
    setReplicas(target, 2);
    const undone = refusal('only one scaler may own it');
    expect(await progress()).toEqual({ state: 'failed', delivered: 0, ...undone });
    expect(await send()).toEqual(undone);
    expect(fleet.writes).toEqual([5]);
  });

  it('names a missing right', async () => {
    const { fleet, send } = await prepared();
    fleet.beforeWrite = () => failure(403, 'forbidden');
    expect(await send()).toEqual(refusal('update machinedeployments.cluster.x-k8s.io/scale'));
  });

  it.each([409, 429, 503])('throws on a lasting %d, to be called again', async (status) => {
    const { fleet, send } = await prepared();
    fleet.beforeWrite = () => failure(status, 'later');
    await expect(send()).rejects.toThrow(`answered ${status}`);
  });
});

describe('progress', () => {
  it.each([FAILED, { deprecated: { v1beta1: { failureMessage: 'no capacity' } } }])(
    'counts what was delivered beside %j',
    async (status) => {
      const { fleet, send, progress } = await prepared();
      await send();
      const joined = { nodeRef: { name: 'n' } };
      fleet.machines.push(machine('a', 'x', joined), machine('a', 'y'), machine('a', 'z', status));
      expect(await progress()).toEqual({
        state: 'failed',
        delivered: 2,
        refused: 'The Machine z failed: no capacity',
        outOfCapacity: true,
      });
    },
  );

  it.each([
    ['were there before', [machine('a', 'old-1', FAILED, 99), machine('a', 'old-2', FAILED)], []],
    [
      'were owed to an earlier order',
      [machine('a', 'old-1', {}, 99)],
      [machine('a', 'x', FAILED, 9)],
    ],
  ])('ignores failed Machines that %s', async (_, before, after) => {
    const { fleet, send, progress } = await prepared(before);
    await send();
    fleet.machines.push(...after, machine('a', 'ours'));
    expect(await progress()).toEqual({ state: 'ordered' });
  });

  it.each([
    ['InstanceProvisionFailed', 'InsufficientInstanceCapacity: none left', 0, 'failed'],
    ['Failed', 'SkuNotAvailable', 0, 'failed'],
    ['InstanceCreateFailed', 'Quota exceeded for cores', 0, 'failed'],
    ['InstanceProvisionFailed', 'RequestLimitExceeded', 60, 'ordered'],
    ['InstanceProvisionFailed', 'no such image', 121, 'failed'],
    ['WaitingForBootstrapData', '', 600, 'ordered'],
    ['InstanceNotReady', '', 600, 'ordered'],
  ])(
    'with infrastructure that is %s (%s) for %i s is %s',
    async (reason, message, seconds, state) => {
      const { fleet, send, progress } = await prepared();
      await send();
      const lastTransitionTime = new Date(Date.now() - seconds * 1000).toISOString();
      const conditions = [
        { type: 'InfrastructureReady', status: 'False', reason, message, lastTransitionTime },
      ];
      fleet.machines.push(
        machine('a', 'x'),
        machine('a', 'z', { phase: 'Provisioning', conditions }),
      );
      const refused = `The Machine z failed: ${reason}: ${message}`;
      expect(await progress()).toEqual(
        state === 'failed' ? { state, delivered: 1, refused, outOfCapacity: true } : { state },
      );
    },
  );

  it('fails when the deployment is gone', async () => {
    const { fleet, progress } = await prepared();
    fleet.deployments = [];
    expect(await progress()).toEqual({ state: 'failed', delivered: 0, ...refusal('is gone') });
  });
});
