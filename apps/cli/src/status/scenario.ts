import type { Scenario } from '@berth/client';
import { MAX_NODES, parseInput } from '@berth/sdk';
import { scenario, scenarioInputSchema } from '@berth/engine';
import { InvalidArgumentError, type Command } from 'commander';
import { Client } from '../client/client.js';
import { onFileOrCluster, onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { listCollector, pairCollector, parseLabelValue } from '../flags/collectors.js';
import { parseAmount, wholeNumberParser } from '../flags/numbers.js';
import { parseMiB } from '../flags/quantities.js';
import { parseText } from '../flags/shared.js';
import { paragraphs, print, printJson } from '../output.js';
import { FINDING_FIELDS, findingOnFile, formatFindings } from './report.js';

interface Flags extends DecisionFlags {
  readonly lose?: string[];
  readonly add?: number;
  readonly cpu?: number;
  readonly memory?: number;
  readonly like?: string;
  readonly label?: Record<string, string>;
  readonly growth?: number;
}

const SCENARIO = `query ($input: ScenarioInput!) {
  scenario(input: $input) { summary strandedIds findings { ${FINDING_FIELDS} } }
}`;

/** A bare 20 could be 20% more or twenty times as much, so only a percentage is taken. */
function parseGrowth(written: string): number {
  const [, sign, amount] = /^([+-]?)(.*)%$/.exec(written.trim()) ?? [];
  if (amount === undefined)
    throw new InvalidArgumentError('Give a percentage, such as 20% or -10%.');
  const growth = 1 + (Number(`${sign}1`) * parseAmount(amount, '20%')) / 100;
  if (growth > 0 && growth <= 10) return growth;
  throw new InvalidArgumentError('It must be above -100% and at most 900%.');
}

function nodesToAdd({ add, cpu, memory, like, label }: Flags) {
  if ([add, cpu, memory, like, label].every((flag) => flag === undefined)) return [];
  if (cpu === undefined || memory === undefined)
    throw new Error('Give the size of the nodes to add, with --cpu and --memory.');
  return [{ count: add ?? 1, cpuCores: cpu, memoryMiB: memory, like, labels: label }];
}

async function run(flags: Flags): Promise<void> {
  const changes = { loseNodeIds: flags.lose, addNodes: nodesToAdd(flags), growth: flags.growth };
  async function onFile(path: string) {
    const input = parseInput(scenarioInputSchema, { clusterId: 'file', ...changes });
    const { context, filtering } = await openFile(path, flags);
    const { summary, strandedIds, findings } = await scenario(context, filtering, input);
    return { summary, strandedIds, findings: findings.map(findingOnFile) };
  }
  async function onServer(clusterId: string) {
    const client = await Client.fromFlags(flags);
    return client.request<Scenario>(SCENARIO, { input: { clusterId, ...changes } });
  }
  const answer = await onFileOrServer<ReturnType<typeof onFile | typeof onServer>>(
    flags,
    onFile,
    onServer,
  );
  if (flags.json) printJson(answer);
  else
    print(
      paragraphs(
        answer.summary,
        formatFindings(answer.findings) || 'Nothing would need attention.',
      ),
    );
  if (answer.strandedIds.length > 0) process.exitCode = EXIT_NO_FIT;
}

export function addScenarioCommand(program: Command): void {
  onFileOrCluster(program.command('scenario'), 'the cluster')
    .description('see what would break with nodes lost or added, or with more load')
    .optionsGroup('The changes:')
    .option(
      '--lose <node>',
      'a node that fails, by id or name; repeatable',
      listCollector(parseText),
    )
    .option('--growth <percent>', 'this much more load, such as 20% or -10%', parseGrowth)
    .option(
      '--add <count>',
      'add this many nodes, of the size in --cpu and --memory',
      wholeNumberParser(1, MAX_NODES),
    )
    .option('--cpu <cores>', "each new node's cores", (written) => parseAmount(written))
    .option('--memory <size>', "each new node's memory, such as 512GiB", parseMiB)
    .option(
      '--like <node>',
      "give them this node's storages, labels, taints, zone and extra resources",
      parseText,
    )
    .option(
      '--label <key=value>',
      'a label of the new nodes; repeatable',
      pairCollector(parseLabelValue),
    )
    .action(run);
}
