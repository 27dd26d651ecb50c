// Nomad leaves the allocations of a namespace that the token cannot read out of its lists, and
// does not say so. A busy node would look empty, so the token's own rules must rule that out.
import { StatusError } from '@berth/connector-kit';
import { ConnectorError, z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { unlessMissing } from '../api/errors.js';
import { NODE_WRITE_FIX, SET_TOKEN } from '../api/fixes.js';

const tokenReply = z.object({ AccessorID: z.string(), Type: z.string() });
const policyRow = z.object({ Name: z.string() });
const policyReply = z.object({
  Name: z.string(),
  RulesJSON: z
    .object({
      Node: z.object({ Policy: z.string() }).nullish(),
      // Nomad has spelt out a rule's `policy` as capabilities.
      Namespaces: z
        .array(z.object({ Name: z.string(), Capabilities: z.array(z.string()).nullish() }))
        .nullish(),
    })
    .optional(),
});

type Policy = z.output<typeof policyReply>;

export interface Access {
  /** Such as "a management token". */
  readonly grantedBy: string;
  readonly mayDrain: boolean;
  readonly mayStopAllocations: boolean;
  readonly mayListJobs: boolean;
}

async function whyUnlimited(client: ApiClient, signal: AbortSignal): Promise<string | undefined> {
  try {
    // A workload identity has policies, but is no token.
    const self = await client
      .get('/acl/token/self', tokenReply, signal)
      .catch(unlessMissing('ACL token'));
    if (self?.AccessorID === 'acls-disabled') return 'ACLs are disabled';
    return self?.Type === 'management' ? 'a management token' : undefined;
  } catch (error) {
    if (error instanceof StatusError && error.reason.endsWith('ACL support disabled'))
      return 'ACLs are disabled';
    throw error;
  }
}

/** To any but a management token, Nomad lists just its own policies, those of its roles included. */
async function readOwnPolicies(client: ApiClient, signal: AbortSignal): Promise<Policy[]> {
  const rows = await client.get('/acl/policies', z.array(policyRow), signal);
  return Promise.all(
    rows.map(({ Name }) =>
      client.get(`/acl/policy/${encodeURIComponent(Name)}`, policyReply, signal),
    ),
  );
}

/** Nomad merges the rules of one name, then applies only the name that fits a namespace best. */
function namespaceGaps(policies: readonly Policy[], capability: string): ConnectorError[] {
  const rules = policies.flatMap(({ Name: policy, RulesJSON }) =>
    (RulesJSON?.Namespaces ?? []).map((rule) => ({ ...rule, policy })),
  );
  return [...new Set(['*', ...rules.map((rule) => rule.Name)])].flatMap((name) => {
    const merged = rules.filter((rule) => rule.Name === name);
    const lack = `lacks ${capability} on namespace "${name}"`;
    const denial = merged.find((rule) => rule.Capabilities?.includes('deny'));
    if (denial) return new ConnectorError(lack, `remove its deny from the policy ${denial.policy}`);
    if (merged.some((rule) => rule.Capabilities?.includes(capability))) return [];
    const policy = merged[0] ? `the policy ${merged[0].policy}` : 'a policy of the token';
    const fix = `add namespace "${name}" { capabilities = ["${capability}"] } to ${policy}`;
    return new ConnectorError(lack, fix);
  });
}

/** Throws unless the token provably sees all nodes and all allocations. Nothing is cached. */
export async function requireFullView(client: ApiClient, signal: AbortSignal): Promise<Access> {
  const unlimited = await whyUnlimited(client, signal);
  if (unlimited)
    return { grantedBy: unlimited, mayDrain: true, mayStopAllocations: true, mayListJobs: true };

  const policies = await readOwnPolicies(client, signal);
  if (policies.some((policy) => !policy.RulesJSON)) {
    const problem = "this Nomad does not show a policy's rules as JSON, so Berth cannot check them";
    throw new ConnectorError(problem, 'upgrade Nomad, or use a management token');
  }
  const onNodes = policies.flatMap((policy) => policy.RulesJSON?.Node?.Policy ?? []);
  const gaps = namespaceGaps(policies, 'read-job');
  if (onNodes.includes('deny')) {
    gaps.push(
      new ConnectorError('lacks node read', 'remove node { policy = "deny" } from its policy'),
    );
  } else if (!onNodes.includes('read') && !onNodes.includes('write')) {
    gaps.push(new ConnectorError('lacks node read', NODE_WRITE_FIX));
  }
  if (gaps.length > 0) {
    const fixes = gaps.map((gap) => gap.fix);
    if (policies.length === 0) fixes.unshift(`${SET_TOKEN} a token with a policy`);
    const lacks = gaps.map((gap) => gap.problem).join(' and ');
    throw new ConnectorError(
      `the token ${lacks}, so a busy node could look empty`,
      fixes.join('; '),
    );
  }
  const names = policies.map((policy) => policy.Name).join(', ');
  return {
    grantedBy: `its policies are ${names}`,
    mayDrain: onNodes.includes('write'),
    mayStopAllocations: namespaceGaps(policies, 'alloc-lifecycle').length === 0,
    mayListJobs: namespaceGaps(policies, 'list-jobs').length === 0,
  };
}
