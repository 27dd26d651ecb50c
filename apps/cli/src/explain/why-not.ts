import type { NodeVerdict, WhyNot } from '@berth/client';
import { sortedRows } from '../by-name.js';
import { formatShortTable, formatTable, oneLine, paragraphs } from '../output.js';

export const WHY_NOT = `query ($id: ID!, $nodeId: ID!, $workload: String) {
  whyNot(decisionId: $id, nodeId: $nodeId, workload: $workload) {
    nodeId status changes summary
    verdicts {
      workload code message chosenNodeId rules { code message } rank score chosenScore gap
      terms { name value points chosenValue chosenPoints }
    }
  }
}`;

function formatVerdict(
  { message, rules, terms, chosenNodeId, code }: NodeVerdict,
  nodeId: string,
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
    formatTable([['Term', nodeId, chosenNodeId!, 'Gap'], ...rows]),
  );
}

export function formatWhyNot({ summary, verdicts, changes }: WhyNot, nodeId: string): string {
  if (verdicts.length === 0) return oneLine(summary);
  const rows = verdicts.map(({ workload, code, message }) => [workload ?? '-', code, message]);
  return paragraphs(
    verdicts.length === 1
      ? formatVerdict(verdicts[0]!, nodeId)
      : formatShortTable(['Workload', 'Verdict', 'Why'], sortedRows(rows), 'workload'),
    changes.map(oneLine).join('\n'),
  );
}
