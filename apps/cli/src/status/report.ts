import type { Finding } from '@berth/client';
import { groupBy, plural, type Finding as Found } from '@berth/engine';
import { oneLine, paragraphs } from '../output.js';

export const FINDING_FIELDS =
  'id code severity clusterId nodeId workloadIds decisionId message fix since';

export type Shown = Pick<Finding, 'code' | 'severity' | 'message' | 'fix'>;

/** One fault can give every node the same finding, which must not bury the others. */
const MAX_ALIKE = 5;

/** Findings of one severity and code stand together, and a fix that they share is said once. */
export function formatFindings(findings: readonly Shown[]): string {
  const kinds = groupBy(findings, ({ severity, code }) => `${severity} ${code}`);
  return paragraphs(
    ...[...kinds].map(([heading, alike]) => {
      const byFix = [...groupBy(alike.slice(0, MAX_ALIKE), ({ fix }) => `Fix: ${fix}`)];
      const hidden = alike.length - MAX_ALIKE;
      const lines = [
        ...byFix.flatMap(([fix, own]) => [...own.map(({ message }) => message), fix]),
        ...(hidden > 0
          ? [`and ${plural(hidden, 'more finding')} like these; --json has them all`]
          : []),
      ];
      return [heading, ...lines.map((line) => `  ${oneLine(line)}`)].join('\n');
    }),
  );
}

export function formatStatus(name: string, findings: readonly Shown[]): string {
  const headline =
    findings.length === 0 ? 'nothing needs attention.' : plural(findings.length, 'finding');
  return paragraphs(oneLine(`${name}: ${headline}`), formatFindings(findings));
}

/** In the shape that a server gives. */
export function findingOnFile({ code, severity, nodeId, workloadIds, message, fix }: Found) {
  const unstored = { id: null, clusterId: null, decisionId: null, since: null };
  return { ...unstored, code, severity, nodeId, workloadIds, message, fix };
}
