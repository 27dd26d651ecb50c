import { QUESTIONS } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { PluginFailure } from '../src/index.js';
import { GiB, node, nodeWithFree, vm, vms } from './support/builders.js';
import { cluster, emptiest, figuresOf, pluginsOf, spec } from './support/cluster.js';

const twoNodes = () => cluster({ nodes: [node('a'), nodeWithFree('b', 32)] });
const onA = { type: 'place', workload: spec(vm('trial')), node: 0 };
const throwing = (thrown) => () => {
  throw thrown;
};

function ask(c, question, methods) {
  const { runner, strategy } = pluginsOf({ strategy: { name: 'mine', ...methods } });
  return runner.ask(question, { ...strategy, options: { depth: 3 } }, c.context(), {
    asked: question,
  });
}

describe.each(QUESTIONS)('the question %s', (question) => {
  it('reaches its method with the view, the request and the options', async () => {
    const c = twoNodes();
    await c.reserve(vm('held'));
    const answer = await ask(c, question, {
      [question]({ now, nodes }, request, options) {
        return { by: this.name, now, used: [...nodes.usedMemoryMiB], request, options };
      },
    });
    expect(answer).toEqual({
      by: 'mine',
      now: c.now,
      used: [4 * GiB, 32 * GiB],
      request: { asked: question },
      options: { depth: 3 },
    });
  });

  it('shows trial changes in the view, and undoes them afterwards', async () => {
    const c = twoNodes();
    const during = await ask(c, question, {
      [question]({ whatIf, nodes }) {
        whatIf.apply(onA);
        return nodes.usedMemoryMiB[0];
      },
    });
    expect([during, c.reservedMiB('a')]).toEqual([4 * GiB, 0]);
  });

  it('fails by name when the strategy lacks the method', async () => {
    await expect(ask(twoNodes(), question, {})).rejects.toThrow(
      `The strategy "mine" 1.0.0 has no method ${question}`,
    );
  });
});

describe('a faulty strategy', () => {
  const scores = [0.5, 0.5];
  const term = { name: 'x', weight: 1, values: scores, points: scores };
  const unreadable = Object.defineProperty({}, 'scores', { get: throwing(new Error('getter')) });

  it.each([
    ['throws', throwing(new Error('boom')), 'threw: boom'],
    ['throws text', throwing('a\0b\nc'), 'threw: a b c'],
    ['throws what has no text', throwing(Object.create(null)), 'threw: a value that has no text'],
    ['returns nothing', () => undefined, 'a finite score for each of the 2 candidates'],
    ['returns null', () => null, 'a finite score'],
    ['leaves a candidate out', () => ({ scores: [1] }), 'a finite score'],
    ['returns NaN', () => ({ scores: [1, NaN] }), 'a finite score'],
    ['returns text for numbers', () => ({ scores: ['1', '0'] }), 'a finite score'],
    ['scores above 1', () => ({ scores: [0, 1.001] }), 'the score 1.001; scores run from 0 to 1'],
    ['scores below 0', () => ({ scores: [0, -0.001] }), 'the score -0.001'],
    ['returns terms that are no list', () => ({ scores, terms: {} }), 'as a list'],
    [
      'returns a short term',
      () => ({ scores, terms: [{ ...term, points: [1] }] }),
      'a term without',
    ],
    [
      'leaves a hole among its terms',
      () => ({ scores, terms: Object.assign([], { 1: term }) }),
      'a term without',
    ],
    ['returns what throws when read', () => unreadable, 'threw: getter'],
    ['never settles', () => new Promise(() => {}), 'it must be synchronous'],
    ['rejects', () => Promise.reject(new Error('late')), 'it must be synchronous'],
  ])('that %s is an outcome that names it', async (_, place, problem) => {
    const answer = await twoNodes().place(vm('new'), { strategy: { name: 'bad', place } });
    expect(answer).toMatchObject({ outcome: 'STRATEGY_FAILED', placements: [] });
    expect(answer.summary).toMatch(/^The strategy "bad" 1\.0\.0 /);
    expect(answer.summary).toContain(problem);
  });

  it('leaves nothing behind when it throws in a trial, half-way through a batch', async () => {
    const c = twoNodes();
    const before = figuresOf(c.state);
    const place = (view, request) => {
      view.whatIf.apply(onA);
      if (request.workload.name === 'vm2') throw new Error('boom');
      return emptiest.place(view, request);
    };
    expect(await c.verdict(vms(4), { strategy: { name: 'bad', place } })).toBe('STRATEGY_FAILED');
    expect(figuresOf(c.state)).toEqual(before);
  });

  it('cannot use a view that it kept', async () => {
    const c = twoNodes();
    const { whatIf } = await ask(c, 'migrate', { migrate: (view) => view });
    expect(() => whatIf.apply(onA)).toThrow('once its plugin has returned');
  });

  it('cannot choose a node that does not fit by changing the candidates', async () => {
    const place = (_, { candidates }) => ({ scores: candidates.fill(1).map(() => 1) });
    const c = twoNodes();
    const big = vm('big', { memoryMiB: 40 * GiB });
    expect(await c.nodeFor(big, { strategy: { name: 'bad', place } })).toBe('a');
  });

  it('has float error in its scores, and control characters in its terms, cleaned up', async () => {
    const place = () => ({ scores: [1 + 1e-12, 0], terms: [{ ...term, name: 'a\0b' }] });
    const answer = await twoNodes().place(vm('new'), { strategy: { name: 'sloppy', place } });
    expect(answer.placements).toMatchObject([{ score: 1, terms: [{ name: 'a b' }] }]);
  });

  it('rejects with a PluginFailure when asked directly', async () => {
    const answer = ask(twoNodes(), 'scaleIn', { scaleIn: throwing(new Error('boom')) });
    await expect(answer).rejects.toBeInstanceOf(PluginFailure);
  });
});
