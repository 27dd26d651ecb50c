import { Client } from '../client/client.js';
import { selectionOf, type DecisionFlags } from '../decide/flags.js';
import { EXIT_ERROR } from '../exit-codes.js';
import { formatShortTable, formatTable, oneLine, paragraphs, print, printJson } from '../output.js';
import { ANY_DECISION, choicesOf, findDecision, type AnyDecision } from './decision.js';

const EXIT_DIFFERENT = 2;

interface Replay {
  readonly changes: readonly string[];
  readonly identical: boolean | null;
  readonly decision: AnyDecision | null;
}

const REPLAY = `query ($id: ID!, $strategy: StrategyInput, $top: Int) {
  replay(decisionId: $id, strategy: $strategy) { status changes identical decision ${ANY_DECISION} }
}`;

function formatComparison(stored: AnyDecision, replayed: AnyDecision): string {
  const runs = Object.entries({ Stored: stored, Replayed: replayed }).map(
    ([label, { strategy, strategyVersion, outcome, summary }]) => [
      label,
      `${strategy} ${strategyVersion}`,
      outcome,
      summary,
    ],
  );
  const [before, after] = [choicesOf(stored), choicesOf(replayed)];
  const differences = Array.from({ length: Math.max(before.length, after.length) }, (_, at) => [
    before[at] ?? '-',
    after[at] ?? '-',
  ]).filter(([was, is]) => was !== is);
  return paragraphs(
    formatTable([['Run', 'Strategy', 'Outcome', 'Summary'], ...runs]),
    formatShortTable(['Stored choice', 'Replayed choice'], differences, 'difference'),
  );
}

export async function replay(id: string, flags: DecisionFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  const stored = await findDecision(client, id);
  const strategy = await selectionOf(flags, () => stored.strategy);
  const result = await client.request<Replay>(REPLAY, { id, strategy });
  const { changes, identical, decision } = result;
  if (!identical) process.exitCode = decision ? EXIT_DIFFERENT : EXIT_ERROR;
  if (flags.json) return printJson(result);
  const verdict = identical ? 'Identical.' : decision ? 'Not identical.' : 'It cannot be replayed.';
  print(
    paragraphs(
      decision ? formatComparison(stored, decision) : '',
      [...changes.map(oneLine), verdict].join('\n'),
    ),
  );
}
