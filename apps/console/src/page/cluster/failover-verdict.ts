import type { Cluster } from '../api/clusters';
import type { Finding } from '../api/findings';

type Judged = Pick<Cluster, 'stale' | 'policy'>;

/** Why a lack of failover findings would prove nothing, if that is so. */
export function failoverDoubt(
  { stale, policy }: Judged,
  findings: readonly Pick<Finding, 'code'>[],
): string | undefined {
  const { ignore } = (policy as { findings: { ignore: string[] } }).findings;
  if (ignore.includes('NO_FAILOVER')) return "The cluster's policy turns this check off.";
  if (stale) return 'The snapshot is out of date.';
  return findings.some(({ code }) => code === 'CHECK_FAILED') ? 'The check has failed.' : undefined;
}
