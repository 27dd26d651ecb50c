import { urlProblem } from '@berth/connector-kit';
import { secret, z } from '@berth/sdk';

/** Why credentials must not be sent to this address. */
export const serverProblem = (text: string) =>
  urlProblem(text, { example: 'https://kubernetes.example:6443', credentials: 'a token' });

const server = z.string().superRefine((text, context) => {
  const problem = serverProblem(text);
  if (problem) context.addIssue(problem);
});

const token = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'must be a bearer token: one word of printable ASCII');

/** How to reach one Kubernetes API. There is no default, so Berth never reads the wrong cluster. */
export const kubernetesOptions = z
  .strictObject({
    kubeconfig: z
      .string()
      .min(1)
      .optional()
      .describe(
        'The path of a kubeconfig. Give this, `server` or `inCluster`, since Berth never looks at `~/.kube/config` or `KUBECONFIG`. It may use a token, a client certificate or an `exec` plugin, and not `tokenFile`. It is read again after a 401 or a failed connection.',
      ),
    context: z
      .string()
      .min(1)
      .optional()
      .describe("The kubeconfig's context. Left out, it is the current one."),
    server: server
      .optional()
      .describe(
        "The API server's URL, which goes with `token`. `http` is accepted only for loopback.",
      ),
    token: secret(token).optional().describe('A bearer token for `server`.'),
    caFile: z.string().min(1).optional().describe('The CA certificate of `server`.'),
    inCluster: z.boolean().optional().describe("Uses the service account of Berth's own pod."),
    timeoutSeconds: z
      .number()
      .positive()
      .max(300)
      .default(30)
      .describe('The time for each request, with its retries.'),
    startupTaints: z
      .array(z.string().min(1))
      .default([])
      .describe(
        'The keys of further taints that a new node has until it is set up. A young node with one counts as joining.',
      ),
    statusTaints: z
      .array(z.string().min(1))
      .default([])
      .describe(
        "The keys of further taints that tell of a node's state, and that a new node lacks.",
      ),
  })
  .superRefine((options, context) => {
    const refuse = (path: string[], message: string) =>
      context.addIssue({ code: 'custom', path, message });
    const [way, another] = (['kubeconfig', 'server', 'inCluster'] as const).filter(
      (key) => options[key],
    );
    if (!way) return refuse([], 'needs kubeconfig, or server and token, or inCluster: true');
    if (another) return refuse([another], `does not go with ${way}; keep one`);
    if (way === 'server' && !options.token) refuse(['token'], 'is missing; server needs one');
    const partners = { context: 'kubeconfig', token: 'server', caFile: 'server' } as const;
    for (const key of ['context', 'token', 'caFile'] as const) {
      if (options[key] && way !== partners[key]) refuse([key], `goes only with ${partners[key]}`);
    }
  });

export type KubernetesOptions = z.output<typeof kubernetesOptions>;
