import { originOption } from '@berth/connector-kit';
import { kubernetesOptions, removalOptions } from '@berth/kubernetes';
import { fields, secret, z } from '@berth/sdk';

const endpoint = originOption({
  example: 'https://cce.ap-southeast-3.myhuaweicloud.com',
  credentials: 'accessKey and secretKey',
  ending: { pattern: /^\/$/, problem: 'must end after the host or port' },
});

/** These go into host names and paths as they are. */
const id = (problem: string) => z.string().regex(/^[a-z\d][\w-]*$/i, problem);

const credential = secret(
  z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'must be one word of printable ASCII'),
);

export const optionsSchema = z
  .strictObject({
    region: id('must be a region such as ap-southeast-3').describe(
      "The cluster's region, such as `ap-southeast-3`.",
    ),
    projectId: id("must be the region's project ID, from My Credentials").describe(
      "The region's project ID, from My Credentials.",
    ),
    clusterId: id("must be the cluster's ID, from its overview page").describe(
      "The cluster's ID, from its overview page.",
    ),
    accessKey: credential
      .optional()
      .describe(
        "The AK of an access key, with which each request is signed. The machine's clock must be right to 15 minutes.",
      ),
    secretKey: credential.optional().describe('The SK of that key.'),
    securityToken: credential
      .optional()
      .describe('It goes with a temporary access key. Berth does not renew it.'),
    token: credential
      .optional()
      .describe(
        'A project-scoped IAM token, instead of an access key. Berth does not renew it. A request with one cannot be made to expire, so Berth then reads and plans, and neither orders nor deletes a node.',
      ),
    cceEndpoint: endpoint
      .optional()
      .describe(
        'Left out, it is `https://cce.REGION.myhuaweicloud.com`. Give both endpoints or neither. `http` is accepted only for loopback, and redirects are not followed.',
      ),
    ecsEndpoint: endpoint
      .optional()
      .describe('Left out, it is `https://ecs.REGION.myhuaweicloud.com`.'),
    kubernetes: kubernetesOptions.describe("How to reach the cluster's Kubernetes API."),
    autoscalerAddon: z
      .enum(['detect', 'absent'])
      .default('detect')
      .describe(
        "With `detect`, Berth looks for CCE's autoscaler, and leaves alone the pools that it may own. `absent` says that it does not run.",
      ),
    subscriptionPools: z
      .array(fields.identifier)
      .default([])
      .describe(
        'The names of the pools in which Berth may buy monthly or yearly subscriptions. It leaves any other such pool alone.',
      ),
    minNodes: z
      .record(fields.identifier, z.int().min(0))
      .default({})
      .describe(
        'By pool name, the fewest nodes that a scale-in leaves, such as `{ batch: 0 }`. Where CCE has a minimum too, the larger applies.',
      ),
    ...removalOptions,
    timeoutSeconds: z
      .number()
      .min(1)
      .max(120)
      .default(15)
      .describe('The time for each request to CCE or ECS.'),
  })
  .superRefine(({ accessKey, secretKey, securityToken, token, ...rest }, context) => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    if (token) {
      if (accessKey || secretKey || securityToken) {
        refuse('token', 'does not go with accessKey, secretKey or securityToken; keep one kind');
      }
    } else if (!accessKey)
      refuse('accessKey', 'is missing; give accessKey and secretKey, or token');
    else if (!secretKey) refuse('secretKey', 'is missing; an accessKey needs one');
    // With only one endpoint set, a private cloud's credentials would go to the other's public default.
    if (rest.cceEndpoint && !rest.ecsEndpoint) {
      refuse('ecsEndpoint', 'is missing; it goes with cceEndpoint');
    } else if (rest.ecsEndpoint && !rest.cceEndpoint) {
      refuse('cceEndpoint', 'is missing; it goes with ecsEndpoint');
    }
  });

export type CceOptions = z.output<typeof optionsSchema>;

export function endpointOf(service: 'cce' | 'ecs', options: CceOptions): string {
  return options[`${service}Endpoint`] ?? `https://${service}.${options.region}.myhuaweicloud.com`;
}
