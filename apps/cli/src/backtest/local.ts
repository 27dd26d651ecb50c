// Runs a backtest in this process, on history that the server sends. The server never sees the plugin.
import type { IncomingMessage } from 'node:http';
import {
  Backtest as Test,
  ENGINE_REVISION,
  QUESTIONS,
  usualKindFor,
  type HistoryEntry,
} from '@berth/engine';
import { download } from '../audit/http.js';
import { loadOfflineSetup } from '../decide/on-file.js';
import { printNote } from '../output.js';
import { registryWith } from '../plugin/added.js';
import { describePeriod, progressOf, type Backtest, type BacktestFlags } from './report.js';

type Head = Pick<Backtest, 'total'> & { readonly engineRevision: number };

/** Node's readline would also break at U+2028, which JSON leaves as it is within a string. */
async function* jsonLines(response: IncomingMessage): AsyncGenerator {
  let rest = '';
  try {
    for await (const text of response.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = text.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      for (const line of lines) yield JSON.parse(line);
    }
  } catch {
    throw new Error("The history broke off. Run it again; the server's log may have the cause.");
  }
}

export async function backtestHere(flags: BacktestFlags): Promise<Backtest> {
  const { cluster: clusterId, strategy: name, option: options = {}, from, to } = flags;
  const setup = await loadOfflineSetup(flags);
  const registry = await registryWith(setup, flags);
  const kind = flags.kind ?? usualKindFor(registry.strategies.byName.get(name));
  const pluginsFor = (policy = setup.defaultPolicy) =>
    registry.pluginsFor(QUESTIONS[kind].method, policy, { name, options });
  const { strategy } = pluginsFor();

  const query = new URLSearchParams({ clusterId, kind, ...(from && { from }), ...(to && { to }) });
  const response = await download(flags, `audit/backtest?${String(query)}`, 'application/jsonl');

  const test = new Test(pluginsFor);
  try {
    const lines = jsonLines(response);
    const { engineRevision, ...period } = (await lines.next()).value as Head;
    if (engineRevision !== ENGINE_REVISION)
      throw new Error(
        "The server's engine is not this command's. Use the same release of Berth as the server.",
      );
    const { total } = period;
    printNote(`Backtest on this machine, over ${describePeriod({ kind, total })}.`);
    for await (const entry of lines) {
      const before = progressOf(test.done, total);
      await test.read(entry as HistoryEntry);
      if (progressOf(test.done, total) !== before) printNote(progressOf(test.done, total));
    }
    const { series, ...result } = test.result;
    return {
      id: null,
      clusterId,
      kind,
      strategy: name,
      strategyVersion: strategy.version,
      options: strategy.options,
      ...period,
      status: 'SUCCEEDED',
      done: test.done,
      failure: null,
      ...result,
      series: series.map((point) => ({ ...point, at: new Date(point.at).toISOString() })),
    };
  } finally {
    response.destroy();
    registry.close();
  }
}
