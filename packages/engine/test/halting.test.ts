import { describe, expect, it } from 'vitest';
import { cancelMove, ClusterState, endMove, endOverdue, Ledger } from '../src/index.js';
import { cluster } from './support/cluster.js';
import { changesOf, dispatch, end, nodes, queue, show, sized, steps } from './support/moves.js';

const IDS = '123456'.split('');

async function running(executor = 'berth', migration: object = { maxParallel: 1 }) {
  const workloads = [...IDS, 'other'].map((id) => sized(id, 'a', 4));
  const c = cluster({ nodes: nodes('a', 'b'), workloads }, { migration });
  await queue(c, steps(...IDS.map((id) => `${id}:a>b`)));
  await queue(c, steps('other:a>b'), { decisionId: 'another' });
  await dispatch(c, executor);
  return c;
}
const halted = (cause) => expect.stringContaining(`The plan halted, because ${cause}`);

describe('a plan', () => {
  it('halts at its third failure, also across a restart, and leaves other plans alone', async () => {
    const c = await running();
    for (const [id, status] of [
      ['1', 'FAILED'],
      ['2', 'SUCCEEDED'],
      ['3', 'FAILED'],
    ]) {
      expect(changesOf(end(c, id, status))).toEqual({ [id]: status });
      await dispatch(c);
    }
    const ledger = new Ledger(JSON.parse(JSON.stringify(c.state.ledger.checkpoint())));
    c.state = new ClusterState(c.state.reported, c.state.observedAt, ledger);
    const why = halted('3 of its moves failed');
    expect(changesOf(end(c, '4', 'FAILED'))).toEqual({ 4: 'FAILED', 5: why, 6: why });
    expect(await dispatch(c)).toEqual({ other: 'RUNNING' });
  });

  it('halts at once when a move leaves its workload down, and avoids that node', async () => {
    const c = await running();
    const ending = {
      status: 'FAILED',
      reason: 'It did not start.',
      uncertain: true,
      leftDown: true,
    };
    const changes = changesOf(
      c.record(endMove(c.context(), c.state.ledger.moves.get('1'), ending)),
    );
    expect(Object.keys(changes)).toEqual(IDS);
    expect(changes[2]).toBe(
      'The plan halted, because 1 ran before its move to b, and does not now. It did not start.',
    );
    expect(c.state.ledger.activeCooldowns(c.now)).toMatchObject([{ nodeId: 'b' }]);
  });

  it('takes back what the client was offered, and keeps its room until it is known how it went', async () => {
    const c = await running('client', {});
    end(c, '1', 'FAILED');
    end(c, '2', 'FAILED');
    expect(changesOf(end(c, '3', 'FAILED'))[6]).toEqual(halted('3 of its moves failed'));
    show(c, {});
    expect(c.reservedMiB('b')).toBe(4 * 4096);
    expect(c.state.ledger.isMoving('4')).toBe(false);

    expect(changesOf(end(c, '4', 'FAILED'))).toEqual({ 4: 'FAILED' });
    expect(c.reservedMiB('b')).toBe(3 * 4096);
    c.record(cancelMove(c.context(), c.state.ledger.moves.get('5'), 'It was cancelled.'));
    expect(c.reservedMiB('b')).toBe(2 * 4096);
    show(c, {}, 4 * 3600);
    expect([...c.state.ledger.moves.keys()]).toEqual(['other']);
  });

  it('halts when three moves go unreported', async () => {
    const c = await running('client', { maxParallel: 3, maxParallelPerNode: 3 });
    show(c, {}, 4 * 3600);
    const [late, why] = [expect.stringMatching(/^The client did not/), halted('3 of its moves')];
    expect(changesOf(c.record(endOverdue(c.context())))).toEqual({
      1: late,
      2: late,
      3: late,
      4: why,
      5: why,
      6: why,
    });
  });

  it('halts when a snapshot shows a workload stopped whose move the client reported done', async () => {
    const c = await running('client');
    end(c, '1');
    show(c, { 1: { nodeId: 'b', state: 'stopped' } });
    expect([...c.state.ledger.moves.keys()]).toEqual(['other']);
  });
});

describe('a workload that ran before, and is found stopped on its target,', () => {
  const down = expect.stringContaining('it ran before and does not now');

  it('has not moved successfully with a partner', async () => {
    const c = await running();
    show(c, {
      2: { nodeId: 'b', state: 'stopped' },
      3: { nodeId: 'b' },
      4: { nodeId: 'b', state: 'stopped', lock: 'migrate' },
    });
    const why = halted('2 ran before');
    expect(await dispatch(c)).toEqual({ 1: why, 2: down, 3: 'SUCCEEDED', 4: why, 5: why, 6: why });
  });

  it('has not moved successfully at the hands of a client that never reports', async () => {
    const c = await running('client');
    show(c, { 1: { nodeId: 'b', state: 'stopped' } }, 4 * 3600);
    expect(c.record(endOverdue(c.context()))[0]).toMatchObject({ status: 'FAILED', reason: down });
  });
});
