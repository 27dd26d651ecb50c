import { resolve } from 'node:path';
import { fields, secret, z } from '@berth/sdk';
import { goBoolean, goDuration } from './go-values.js';

/** NOMAD_NAMESPACE is absent on purpose: in a task it names the task's own, and would hide the rest. */
const VARIABLES = {
  address: 'NOMAD_ADDR',
  token: 'NOMAD_TOKEN',
  region: 'NOMAD_REGION',
  httpAuth: 'NOMAD_HTTP_AUTH',
  caFile: 'NOMAD_CACERT',
  caPath: 'NOMAD_CAPATH',
  clientCertFile: 'NOMAD_CLIENT_CERT',
  clientKeyFile: 'NOMAD_CLIENT_KEY',
  tlsServerName: 'NOMAD_TLS_SERVER_NAME',
  skipVerify: 'NOMAD_SKIP_VERIFY',
};

function withEnvironment(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const filled: Record<string, unknown> = { ...input };
  for (const [option, variable] of Object.entries(VARIABLES)) {
    const value = process.env[variable] || undefined;
    // A variable's path starts at the working directory, and an option's at the configuration file.
    filled[option] ??= value && /(File|Path)$/.test(option) ? resolve(value) : value;
  }
  return filled;
}

function addressProblem(text: string): string | undefined {
  const form = 'must be a URL such as https://nomad.example:4646 (its default is NOMAD_ADDR)';
  if (!URL.canParse(text)) return form;
  const { protocol, username, password, host, pathname, search, hash } = new URL(text);
  if (username || password) return 'must not hold credentials; use httpAuth';
  if (protocol === 'unix:') return host || !pathname ? 'must be unix:///PATH' : undefined;
  return /^https?:$/.test(protocol) && !search && !hash ? undefined : form;
}

const address = z.string().transform((text, context) => {
  const problem = addressProblem(text);
  if (problem === undefined) return new URL(text).href.replace(/(\/v1)?\/*$/, '');
  context.addIssue(problem);
  return z.NEVER;
});

const token = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, "must be an ACL token's secret ID");

const path = z.string().min(1).optional();

/** The three keys by which the Nomad Autoscaler names a pool. Each is also a node label. */
export const POOL_KEYS = ['node_class', 'datacenter', 'node_pool'] as const;
const poolKeys = {
  node_class: fields.identifier.optional(),
  datacenter: fields.identifier.optional(),
  node_pool: fields.identifier.optional(),
};

const pool = z
  .strictObject({ id: fields.identifier, ...poolKeys, minNodes: z.int().min(0).default(0) })
  .refine(
    (given) => POOL_KEYS.some((key) => given[key] !== undefined),
    'needs at least one of node_class, datacenter and node_pool',
  );

const givenOptions = z
  .strictObject({
    address: address.prefault('http://127.0.0.1:4646'),
    token: secret(token).optional().describe("An ACL token's secret ID, or a workload identity."),
    region: fields.identifier.optional(),
    httpAuth: secret().optional().describe('USER:PASSWORD, for a proxy in front of Nomad.'),
    caFile: path,
    caPath: path.describe('A folder of CA certificates, used when there is no caFile.'),
    clientCertFile: path,
    clientKeyFile: path,
    tlsServerName: fields.identifier.optional(),
    skipVerify: goBoolean.default(false),
    timeoutSeconds: z.number().min(1).max(45).default(15).describe('For each request.'),
    pageSize: z.int().min(1).max(100_000).default(5000),

    mhzPerCore: z.number().min(1).max(100_000).default(1000),
    pools: z.array(pool).superRefine(fields.uniqueBy('id')).default([]),
    protectedNodes: z.array(fields.identifier).default([]).describe('Names or IDs.'),
    killBatchAtDeadline: goBoolean.default(false),

    ...poolKeys,
    node_selector_strategy: fields.identifier.optional(),
    node_drain_deadline: goDuration.prefault('15m'),
    node_drain_ignore_system_jobs: goBoolean.default(false),
    node_purge: goBoolean.default(false),
    node_filter_ignore_init: goBoolean.default(false),
    node_filter_ignore_drain: goBoolean.default(false),
    node_filter_ignore_ineligible: goBoolean.optional(),
  })
  .superRefine(({ clientCertFile, clientKeyFile }, context) => {
    if (!clientCertFile === !clientKeyFile) return;
    const missing = clientCertFile ? 'clientKeyFile' : 'clientCertFile';
    const message = `is missing; mTLS needs a certificate and its key, so set it or ${VARIABLES[missing]}`;
    context.addIssue({ code: 'custom', path: [missing], message });
  });

export const optionsSchema = z.preprocess(withEnvironment, givenOptions);

/** `node_drain_deadline` is in milliseconds: 0 is no deadline, and less is "now". */
export type NomadOptions = z.output<typeof optionsSchema>;
