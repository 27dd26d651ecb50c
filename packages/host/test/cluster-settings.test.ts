import { describe, expect, it } from 'vitest';
import { failureOf, pluginSource, setUp } from './folder.js';

const files = {
  'acme.mjs': pluginSource(`
    strategies: [{
      name: 'tuned', description: 'Has an option.', scaleIn: () => ({ nodes: [] }),
      options: z.strictObject({ level: z.number().optional() }),
    }],
    connectors: [{
      name: 'implying', description: 'Implies what it is told to.', connect: () => ({}),
      options: z.any(), policy: (options) => options,
    }]`),
};

async function policyOf(usual, implied, own?) {
  const cluster = { id: 'c', connector: 'implying', options: { scaleIn: implied } };
  const config = {
    plugins: ['./acme.mjs'],
    defaultPolicy: { scaleIn: usual, spareNodes: 1 },
    clusters: [{ ...cluster, policy: { scaleIn: own } }],
  };
  return (await setUp(config, { files })).clusters[0].policy;
}

describe("a connector's policy", () => {
  const TUNED = { strategy: 'tuned', options: { level: 2 } };

  it('replaces the default one key by key', async () => {
    const usual = { strategy: 'least_busy', cooldownSeconds: 60 };
    expect(await policyOf(usual, { strategy: 'empty' })).toMatchObject({
      scaleIn: { strategy: 'empty', cooldownSeconds: 60 },
      spareNodes: 1,
    });
  });

  it("gives way to the cluster's own, which replaces the default section whole", async () => {
    const implied = { strategy: 'empty', includeCordoned: true };
    expect((await policyOf({ cooldownSeconds: 60 }, implied, TUNED)).scaleIn).toMatchObject({
      ...TUNED,
      includeCordoned: true,
      cooldownSeconds: 300,
    });
  });

  it('leaves options with the strategy that they were written for', async () => {
    const optionsOf = async (...given) => (await policyOf(...given)).scaleIn.options;
    expect(await optionsOf(TUNED, { strategy: 'empty' })).toBeUndefined();
    expect(await optionsOf(TUNED, { strategy: 'tuned' })).toEqual({ level: 2 });
    expect(await optionsOf(TUNED, { requireFit: false })).toEqual({ level: 2 });
  });

  it.each([
    [{ strategy: 'emptiest' }, undefined, 'emptiest'],
    [{ cooldown: 1 }, undefined, 'cooldown'],
    [{ strategy: 'empty' }, 'empty', 'policy.scaleIn'],
    [{ strategy: 'empty' }, [], 'policy.scaleIn'],
  ])('%j under %j is checked like any other', async (implied, own, named) => {
    await expect(policyOf({}, implied, own)).rejects.toThrow(named);
  });
});

describe('a webhook', () => {
  const secretOf = (bytes) => `whsec_${Buffer.alloc(bytes, 'key').toString('base64')}`;
  const good = { url: 'https://hooks.example.test/t0ken', secret: secretOf(32) };
  const load = (webhook, env = {}) =>
    setUp({ clusters: [{ id: 'c', connector: 'inventory', webhook }] }, { env });

  it.each([24, 25, 26, 64])('takes a secret of %i bytes, and never prints it', async (bytes) => {
    const env = { KEY: secretOf(bytes) };
    const [{ webhook }] = (await load({ ...good, secret: '${KEY}' }, env)).clusters;
    expect([webhook.url.reveal(), webhook.secret.reveal()]).toEqual([good.url, env.KEY]);
    expect(JSON.stringify(webhook)).not.toMatch(/t0ken|whsec_/);
  });

  it.each([
    ['url', 'ftp://hooks.example.test/t0ken', 'http or https'],
    ['url', 'hooks.example.test/t0ken', 'http or https'],
    ['url', 'https://me:t0ken@hooks.example.test/', 'user or password'],
    ['secret', 't0ken', 'openssl rand'],
    ['secret', secretOf(21), '24 or more'],
    ['secret', secretOf(23), '24 or more'],
  ])('refuses the %s %s without repeating it', async (field, value, advice) => {
    const { message } = await failureOf(load({ ...good, [field]: value }));
    expect(message).toContain(`clusters[0].webhook.${field}`);
    expect(message).toContain(advice);
    expect(message).not.toContain(value);
  });

  it('needs its secret', async () => {
    await expect(load({ url: good.url })).rejects.toThrow('webhook.secret');
  });

  it.each([
    [[{ ...good }], 'webhooks[0].name'],
    [[{ ...good, name: 'default' }], "a cluster's own webhook"],
    [
      [
        { ...good, name: 'a' },
        { ...good, name: 'a' },
      ],
      'used twice',
    ],
    [[{ ...good, name: 'a', events: [] }], 'must name an event'],
    [[{ ...good, name: 'a', events: ['finding.open'] }], 'finding.opened'],
    [[{ ...good, name: 'a', format: 'teams' }], 'slack'],
    [[{ url: good.url, name: 'a' }], 'webhooks[0].secret'],
  ])('refuses the shared webhooks %#', async (webhooks, advice) => {
    await expect(setUp({ webhooks })).rejects.toThrow(advice);
  });
});
