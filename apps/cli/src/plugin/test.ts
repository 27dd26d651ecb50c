import type { CheckResult } from '@berth/testkit';
import { labelled, underSubjects } from '../checklist.js';
import { EXIT_ERROR } from '../exit-codes.js';
import type { JsonFlags } from '../flags/shared.js';
import { paragraphs, print, printJson } from '../output.js';
import { locatePlugin } from './locate.js';
import { runWatched, type TestReport } from './watchdog.js';

interface TestFlags extends JsonFlags {
  readonly options?: string;
  readonly only?: string;
  readonly seed?: number;
  readonly runs?: number;
  readonly timeout?: number;
}

/** Not left to commander, whose error would quote the text, credentials and all. */
function parseOptions(written: string | undefined): unknown {
  try {
    return written === undefined ? undefined : JSON.parse(written);
  } catch {
    throw new Error(`--options is not valid JSON; write it like '{"name": "value"}'.`);
  }
}

function formatResult({ status, check, seed, problem, fix }: CheckResult): string {
  const where = seed === undefined ? '' : `, on seed ${seed}`;
  const lines = [`${check}${where}`, problem, fix && `Fix: ${fix}`].filter(Boolean).join('\n');
  return labelled(status, lines);
}

function formatReport({ plugin, results }: TestReport): string {
  const tally = ['passed', 'failed', 'skipped'].map(
    (wanted) => `${results.filter(({ status }) => status === wanted).length} ${wanted}`,
  );
  const seed = results.find((result) => result.seed !== undefined)?.seed;
  return paragraphs(
    underSubjects(results, formatResult),
    `${plugin.name} ${plugin.version}: ${tally.join(', ')}.`,
    seed === undefined ? '' : `To try that cluster alone, add --seed ${seed} --runs 1.`,
  );
}

export async function testPlugin(written: string, flags: TestFlags): Promise<void> {
  const { only, seed, runs } = flags;
  const settings = { options: parseOptions(flags.options), only, seed, runs };
  const report = await runWatched(
    { specifier: await locatePlugin(written), settings },
    flags.timeout,
  );
  const ok = report.results.every(({ status }) => status !== 'failed');
  if (flags.json) printJson({ ok, ...report });
  else print(formatReport(report));
  if (!ok) process.exitCode = EXIT_ERROR;
}
