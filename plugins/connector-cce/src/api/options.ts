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
    region: id('must be a region such as ap-southeast-3'),
    projectId: id("must be the region's project ID, from My Credentials"),
    clusterId: id("must be the cluster's ID, from its overview page"),
    accessKey: credential.optional().describe('The AK of an access key.'),
    secretKey: credential.optional().describe('Its SK.'),
    securityToken: credential.optional().describe('Goes with a temporary access key.'),
    token: credential.optional().describe('A project-scoped IAM token, instead of an access key.'),
    cceEndpoint: endpoint.optional().describe('Default https://cce.REGION.myhuaweicloud.com.'),
    ecsEndpoint: endpoint.optional().describe('Default https://ecs.REGION.myhuaweicloud.com.'),
    kubernetes: kubernetesOptions.describe("How to reach the cluster's Kubernetes API."),
    autoscalerAddon: z
      .enum(['detect', 'absent'])
      .default('detect')
      .describe("`absent` says that CCE's own autoscaler does not run, so Berth need not ask."),
    subscriptionPools: z
      .array(fields.identifier)
      .default([])
      .describe('The pools, by name, in which Berth may buy monthly or yearly subscriptions.'),
    minNodes: z
      .record(fields.identifier, z.int().min(0))
      .default({})
      .describe(
        "By pool name, the fewest nodes that a scale-in leaves. CCE's own minimum applies too.",
      ),
    ...removalOptions,
    timeoutSeconds: z.number().min(1).max(120).default(15).describe('For each CCE or ECS request.'),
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
