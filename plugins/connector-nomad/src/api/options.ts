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
    address: address
      .prefault(DEFAULT_ADDRESS)
      .describe(
        "An agent's URL, or `unix:///PATH`. `NOMAD_ADDR` goes before the default. Redirects are not followed.",
      ),
    token: secret(token)
      .optional()
      .describe(
        "An ACL token's secret ID, or a workload identity. Left out, it is `NOMAD_TOKEN`. That applies only to the cluster at `NOMAD_ADDR`, at its default or on a Unix socket, so that one cluster's credentials never reach another.",
      ),
    region: fields.identifier
      .optional()
      .describe(
        "The region to read. Left out, it is `NOMAD_REGION`, or else the agent's. All namespaces are read, whatever `NOMAD_NAMESPACE` says.",
      ),
    httpAuth: secret()
      .optional()
      .describe(
        '`USER:PASSWORD`, for a proxy in front of Nomad. Left out, it is `NOMAD_HTTP_AUTH`, for the same clusters as `NOMAD_TOKEN`.',
      ),
    caFile: path.describe("The CA's certificate. Left out, it is `NOMAD_CACERT`."),
    caPath: path.describe(
      'A folder of CA certificates, used when there is no `caFile`. Left out, it is `NOMAD_CAPATH`.',
    ),
    clientCertFile: path.describe(
      'The certificate for mTLS. A renewed file is taken up at the next connection. Left out, it is `NOMAD_CLIENT_CERT`.',
    ),
    clientKeyFile: path.describe(
      'The key of that certificate. Left out, it is `NOMAD_CLIENT_KEY`.',
    ),
    tlsServerName: fields.identifier
      .optional()
      .describe(
        'The name to expect in the certificate, such as `server.global.nomad`. Left out, it is `NOMAD_TLS_SERVER_NAME`.',
      ),
    skipVerify: goBoolean
      .default(false)
      .describe(
        'Accepts any certificate. `NOMAD_SKIP_VERIFY` goes before the default, for the same clusters as `NOMAD_TOKEN`.',
      ),
    allowUnencrypted: goBoolean
      .default(false)
      .describe(
        'Lets credentials go over plain HTTP to another machine, for a network that is itself encrypted.',
      ),
    timeoutSeconds: z.number().min(1).max(45).default(15).describe('The time for each request.'),
    pageSize: z
      .int()
      .min(1)
      .max(100_000)
      .default(5000)
      .describe('The rows in each page of a list.'),

    mhzPerCore: z
      .number()
      .min(1)
      .max(100_000)
      .default(1000)
      .describe('The one rate at which MHz become cores.'),
    pools: poolsSchema
      .default([])
      .describe(
        'The pools, which have the minimums, the cooldowns and the flavors. A node is in the first that it matches, or else in its Nomad node pool. Each needs one or more of `node_class`, `datacenter` and `node_pool`.',
      ),
    protectedNodes: z
      .array(fields.identifier)
      .default([])
      .describe('The names or IDs of nodes that are never removed.'),
    disposableVolumes: z
      .array(fields.identifier)
      .default([])
      .describe(
        'The names of volumes, and the paths on the host, whose data may be lost with their node.',
      ),
    moveSingleReplicas: goBoolean
      .default(false)
      .describe(
        'Lets a service be moved although it is down meanwhile, as one with a single replica is.',
      ),
    killBatchAtDeadline: goBoolean
      .default(false)
      .describe(
        "Stops batch work at the drain's deadline, if nothing else keeps the node. The token needs `alloc-lifecycle` beside `read-job`.",
      ),

    ...poolKeys,
    node_selector_strategy: fields.identifier
      .optional()
      .describe(
        "The strategy that chooses the nodes to remove, as in the Nomad Autoscaler. Left out, it is the policy's, which is `least_busy` by default.",
      ),
    node_drain_deadline: goDuration
      .prefault('15m')
      .describe(
        "How long a drain may take, such as `90s` or `1h30m`. Left out, it is `15m`. Unlike the Autoscaler's, it forces nothing: the removal fails, and the node is put back. With `0`, only the policy's `scaleIn.timeoutSeconds` applies.",
      ),
    node_drain_ignore_system_jobs: goBoolean
      .default(false)
      .describe('Leaves system jobs running on a node that is drained.'),
    node_purge: goBoolean
      .default(false)
      .describe(
        'Purges a node once you have reported it terminated and Nomad shows it `down`. Otherwise it is then made eligible, so that it takes work if its machine is started again.',
      ),
    node_filter_ignore_init: goBoolean
      .default(false)
      .describe('Lets a pool shrink while one of its nodes is initializing.'),
    node_filter_ignore_drain: goBoolean
      .default(false)
      .describe(
        "Lets a pool shrink while one of its nodes is draining. Berth's own drains never hold a pool.",
      ),
    node_filter_ignore_ineligible: goBoolean
      .optional()
      .describe(
        'Lets ineligible nodes be removed, which the Autoscaler does by default. Berth never picks one that is already drained.',
      ),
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
