import type { ClusterSummary } from '../api/clusters';
import type { Finding } from '../api/findings';
import { number, plural } from '../format';
import type { Tone } from '../ui/status';

export type Judged = Pick<ClusterSummary, 'stale' | 'error' | 'warnings' | 'observedAt'>;

/** Worst first. */
export const HEALTH_ORDER: readonly Tone[] = ['bad', 'warn', 'plain', 'busy', 'good'];

/** A cluster is healthy only once a check has found nothing in it. */
export function healthOf(
  cluster: Judged,
  findings: readonly Pick<Finding, 'severity'>[] | undefined,
): [Tone, string] {
  if (cluster.error !== null) return ['bad', 'Cannot be read'];
  if (cluster.observedAt === null) return ['plain', 'Not read yet'];
  if (cluster.stale) return ['bad', 'Stale'];
  if (!findings) return ['plain', 'Not checked yet'];
  const count = (wanted: string) => findings.filter(({ severity }) => severity === wanted).length;
  const warnings = count('WARNING') + cluster.warnings.length;
  if (count('CRITICAL') > 0) return ['bad', `${number(count('CRITICAL'))} critical`];
  if (warnings > 0) return ['warn', plural(warnings, 'warning')];
  return findings.length > 0 ? ['busy', plural(findings.length, 'notice')] : ['good', 'Healthy'];
}
