import { resolve } from 'node:path';
import { fields, secret, z } from '@berth/sdk';
import { goBoolean, goDuration } from './go-values.js';
import { poolKeys, poolsSchema } from './pool-options.js';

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

/** These would hand one cluster's credentials to another, or let anyone pose as it. */
const ONLY_FOR_NOMAD_ADDR = ['token', 'httpAuth', 'skipVerify'];
const DEFAULT_ADDRESS = 'http://127.0.0.1:4646';
const REMOTE_HTTP = /^http:\/\/(?!(localhost|127(\.\d+){3}|\[::1\])([:/]|$))/;

const normalized = (text: string) =>
  URL.canParse(text) ? new URL(text).href.replace(/(\/v1)?\/*$/, '') : text;

/** Whether the variables describe the cluster at this address. A socket leads to no other machine. */
function isAddressOfVariables(given: unknown): boolean {
  if (typeof given !== 'string' || given.startsWith('unix:')) return true;
  return normalized(given) === normalized(process.env.NOMAD_ADDR || DEFAULT_ADDRESS);
}

function withEnvironment(input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const filled: Record<string, unknown> = { ...input };
  const skipped = isAddressOfVariables(filled.address) ? [] : ONLY_FOR_NOMAD_ADDR;
  for (const [option, variable] of Object.entries(VARIABLES)) {
    if (skipped.includes(option)) continue;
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
  if (problem === undefined) return normalized(text);
  context.addIssue(problem);
  return z.NEVER;
});

const token = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, "must be an ACL token's secret ID");

const path = z.string().min(1).optional();

export function sendsCredentialsUnencrypted(options: {
  readonly address: string;
  readonly token?: unknown;
  readonly httpAuth?: unknown;
}): boolean {
  return (options.token ?? options.httpAuth) !== undefined && REMOTE_HTTP.test(options.address);
}

export const givenOptions = z
  .strictObject({
    address: address.prefault(DEFAULT_ADDRESS),
    token: secret(token).optional().describe("An ACL token's secret ID, or a workload identity."),
    region: fields.identifier.optional(),
    httpAuth: secret().optional().describe('USER:PASSWORD, for a proxy in front of Nomad.'),
    caFile: path,
    caPath: path.describe('A folder of CA certificates, used when there is no caFile.'),
    clientCertFile: path,
    clientKeyFile: path,
    tlsServerName: fields.identifier.optional(),
    skipVerify: goBoolean.default(false),
    allowUnencrypted: goBoolean.default(false),
    timeoutSeconds: z.number().min(1).max(45).default(15).describe('For each request.'),
    pageSize: z.int().min(1).max(100_000).default(5000),

    mhzPerCore: z.number().min(1).max(100_000).default(1000),
    pools: poolsSchema.default([]),
    protectedNodes: z.array(fields.identifier).default([]).describe('Names or IDs.'),
    disposableVolumes: z
      .array(fields.identifier)
      .default([])
      .describe('Names of volumes, and paths on the host, whose data may go with their node.'),
    moveSingleReplicas: goBoolean.default(false),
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
  })
  .refine((options) => options.allowUnencrypted || !sendsCredentialsUnencrypted(options), {
    path: ['address'],
    error:
      'would send credentials unencrypted; use https, or set allowUnencrypted if the network is encrypted',
  });

export const optionsSchema = z.preprocess(withEnvironment, givenOptions);

/** `node_drain_deadline` is in milliseconds, and 0 is no deadline. */
export type NomadOptions = z.output<typeof optionsSchema>;
