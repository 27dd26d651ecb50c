import { readFile } from 'node:fs/promises';
import { inspect } from 'node:util';
import { Secret } from '@berth/sdk';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Backend } from '../src/backend.js';
import { scrub } from '../src/scrub.js';
import { failureOf, pluginSource, setUp } from './folder.js';

const options = { login: [{ password: new Secret('hunter2') }] };
const never = () => new Promise(() => {});

describe('a credential', () => {
  it('is blanked in a failed read, whose cause is dropped', async () => {
    const read = () => Promise.reject(new Error('401 for hunter2', { cause: 'hunter2' }));
    const error = await failureOf(new Backend({ read }, options).read());
    expect(error.message).toBe('401 for [redacted]');
    expect(inspect(error)).not.toContain('hunter2');
  });

  it('is blanked in warnings and findings', async () => {
    const connection = {
      read: async () => ({ inventory: {}, warnings: ['hunter2 expires soon'] }),
      check: async () => [{ level: 'error', message: 'bad hunter2', fix: 'renew hunter2' }],
    };
    const backend = new Backend(connection, options);
    expect((await backend.read()).warnings).toEqual(['[redacted] expires soon']);
    expect(await backend.check()).toEqual([
      { level: 'error', message: 'bad [redacted]', fix: 'renew [redacted]' },
    ]);
  });

  it('is blanked when connecting fails', async () => {
    const source = pluginSource(`connectors: [{
      name: 'acme',
      options: z.object({ token: secret() }),
      connect({ token }) { throw new Error('cannot use ' + token.reveal()); },
    }]`);
    const config = {
      plugins: ['./acme.mjs'],
      clusters: [{ id: 'a', connector: 'acme', options: { token: '${TOKEN}' } }],
    };
    const error = await failureOf(
      setUp(config, { files: { 'acme.mjs': source }, env: { TOKEN: 'hunter2' } }),
    );
    expect(error.message).toContain('clusters[0].options: cannot use [redacted]');
    expect(inspect(error, { depth: null })).not.toContain('hunter2');
  });

  it('is blanked when it comes from a plugin’s own copy of the SDK', async () => {
    const original = new URL('../node_modules/@berth/sdk/dist/secret.js', import.meta.url);
    const zod = new URL('index.js', original).href;
    const files = {
      'secret.mjs': (await readFile(original, 'utf8')).replace("'zod'", `'${zod}'`),
      'acme.mjs': `import * as own from './secret.mjs';
        ${pluginSource(`connectors: [{
          name: 'acme',
          options: z.object({ token: own.secret() }),
          connect: ({ token }) => ({ read: async () => ({ inventory: { token }, warnings: [token.reveal() + ' expires'] }) }),
        }]`)}`,
    };
    const clusters = [{ id: 'a', connector: 'acme', options: { token: 'hunter2' } }];
    const setup = await setUp({ plugins: ['./acme.mjs'], clusters }, { files });
    const { inventory, warnings } = await setup.clusters[0].backend.read();
    expect(inventory.token).not.toBeInstanceOf(Secret);
    expect(warnings).toEqual(['[redacted] expires']);
  });

  it.each(['p "w"&d!', 'p \\"w\\"&d!', 'p%20%22w%22%26d!', 'p+%22w%22%26d%21'])(
    'is blanked when it is spelt %s',
    (spelt) => {
      expect(scrub(`sent ${spelt}.`, new Secret('p "w"&d!'))).toBe('sent [redacted].');
    },
  );

  it('is blanked whole when it contains another', () => {
    expect(scrub('abc-def', [new Secret('abc'), new Secret('abc-def'), new Secret('')])).toBe(
      '[redacted]',
    );
  });

  it('is found in options that refer to themselves', () => {
    const circular = { ...options };
    expect(scrub('hunter2\0', Object.assign(circular, { circular }))).toBe('[redacted] ');
  });

  it('is not left half shown where a long message is cut', () => {
    expect(scrub(`${'x'.repeat(3996)}hunter2`, options).slice(3996)).toBe('[red');
  });
});

describe('a read', () => {
  it('ends at the deadline, even if the connector ignores its signal', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const read = vi.fn(never);
    const failure = failureOf(new Backend({ read }, {}).read());
    await vi.advanceTimersByTimeAsync(45_000);
    expect((await failure).message).toBe('The backend did not answer within 45 s');
    expect(read.mock.calls[0][0].aborted).toBe(true);
  });

  it('ends when the backend is closed', async () => {
    const backend = new Backend({ read: never }, {});
    const failure = failureOf(backend.read());
    await backend.close();
    expect((await failure).message).toBe('Berth is stopping');
  });

  it('adds to the check only the warnings that it has not given', async () => {
    const own = [
      { level: 'warning', message: 'one' },
      { level: 'warning', message: 'https://a: two', fix: 'look' },
      { level: 'warning', message: 'https://a: three', fix: 'grant it' },
    ];
    const warnings = ['one', 'two', 'three. Fix: grant it', 'ne'];
    const connection = { check: async () => own, read: async () => ({ inventory: {}, warnings }) };
    expect(await new Backend(connection, {}).check()).toMatchObject([
      ...own,
      { level: 'warning', message: 'ne' },
      { level: 'ok' },
    ]);
  });

  it('that gives a bad inventory is a finding of the check', async () => {
    const backend = new Backend({ read: async () => ({ inventory: { nodes: 1 } }) }, {});
    expect(await backend.check()).toEqual([{ level: 'error', message: 'nodes: must be a list' }]);
  });
});

describe('a migrator', () => {
  const signal = new AbortController().signal;
  const guarded = (migrator) => new Backend({ migrator }, options).migrator;

  it('has credentials blanked in its obstacles, refusals and failures', async () => {
    const migrator = guarded({
      obstacle: async () => 'hunter2',
      start: async () => ({ refused: 'hunter2' }),
      progress: async () => ({ state: 'failed', reason: 'hunter2' }),
    });
    expect(await migrator.obstacle({}, signal)).toBe('[redacted]');
    expect(await migrator.start({}, signal)).toEqual({ refused: '[redacted]' });
    expect(await migrator.progress({}, {}, signal)).toEqual({
      state: 'failed',
      reason: '[redacted]',
    });
  });

  it('is given up, with the reason, when its caller stops', async () => {
    const caller = new AbortController();
    const failure = failureOf(guarded({ start: never }).start({}, caller.signal));
    caller.abort(new Error('The lease has lapsed'));
    expect((await failure).message).toBe('The lease has lapsed');
  });
});
