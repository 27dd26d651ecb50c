import type { NodeVerdict, WhyNot } from '@berth/client';
import { sortedRows } from '../by-name.js';
import { formatShortTable, formatTable, oneLine, paragraphs } from '../output.js';

export const WHY_NOT = `query ($id: ID!, $nodeId: ID!, $workload: String) {
  whyNot(decisionId: $id, nodeId: $nodeId, workload: $workload) {
    nodeId nodeName status changes summary
    verdicts {
      workload workloadName code message chosenNodeId chosenNodeName rules { code message }
      rank score chosenScore gap
      terms { name value points chosenValue chosenPoints }
    }
  }
}`;

function formatVerdict(
  { message, rules, terms, chosenNodeName, code }: NodeVerdict,
  nodeName: string,
): string {
  if (rules.length > 0)
    return formatTable([['Rule', 'Why'], ...rules.map((rule) => [rule.code, rule.message])]);
  if (terms.length === 0 || code === 'CHOSEN') return oneLine(message);
  const cell = (points: number, value: number) => `${points.toFixed(5)} (${value.toFixed(3)})`;
  const rows = terms.map(({ name, value, points, chosenValue, chosenPoints }) => [
    name,
    cell(points, value),
    cell(chosenPoints, chosenValue),
    (chosenPoints - points).toFixed(5),
  ]);
  return paragraphs(
    oneLine(message),
    formatTable([['Term', nodeName, chosenNodeName!, 'Gap'], ...rows]),
  );
}

export function formatWhyNot({ nodeName, summary, verdicts, changes }: WhyNot): string {
  if (verdicts.length === 0) return oneLine(summary);
  const rows = verdicts.map(({ workloadName, code, message }) => [
    workloadName ?? '-',
    code,
    message,
  ]);
  return paragraphs(
    verdicts.length === 1
      ? formatVerdict(verdicts[0]!, nodeName)
      : formatShortTable(['Workload', 'Verdict', 'Why'], sortedRows(rows), 'workload'),
    changes.map(oneLine).join('\n'),
  );
}
