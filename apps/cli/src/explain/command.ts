import type { WhyNot } from '@berth/client';
import { MAX_NODES } from '@berth/sdk';
import { Option, type Command } from 'commander';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { strategyOptionsOption } from '../decide/flags.js';
import { wholeNumberParser } from '../flags/numbers.js';
import { decisionCommand } from '../flags/server.js';
import { parseText } from '../flags/shared.js';
import { print, printJson } from '../output.js';
import { findDecision, formatExplanation } from './decision.js';
import { replay } from './replay.js';
import { formatWhyNot, WHY_NOT } from './why-not.js';

interface ExplainFlags extends ServerFlags {
  readonly node?: string;
  readonly workload?: string;
  readonly top?: number;
}

async function firstNodeOf(client: Client, id: string): Promise<string> {
  const query = 'query ($id: ID!) { cluster(id: $id) { nodes(first: 1) { id } } }';
  const cluster = await client.request<{ nodes: { id: string }[] } | null>(query, { id });
  if (cluster?.nodes[0]) return cluster.nodes[0].id;
  throw new Error('--workload: the cluster has no nodes now; add --node with one that it had.');
}

/** Where the decision put a workload. */
async function nodeOf(client: Client, id: string, workload: string): Promise<string> {
  const decision = await findDecision(client, id);
  // A storage plan answers for a named workload wherever that is, so any of its nodes will do.
  if (decision.kind === 'BALANCE_STORAGE') {
    const own = [...decision.diskMoves, ...decision.stranded].find((one) =>
      [one.workloadId, one.workloadName].includes(workload),
    );
    return own?.nodeId ?? firstNodeOf(client, decision.clusterId);
  }
  const placements = 'placements' in decision ? decision.placements : [];
  const moves = 'migrations' in decision ? decision.migrations : [];
  const nodeId =
    placements.find((placement) => placement.workload === workload)?.nodeId ??
    moves.find((move) => [move.workloadId, move.workloadName].includes(workload))?.toNodeId;
  if (nodeId !== undefined) return nodeId;
  throw new Error(
    `--workload: the decision chose no node for "${workload}"; add --node to ask about one.`,
  );
}

async function explain(id: string, flags: ExplainFlags): Promise<void> {
  const { node, workload, top } = flags;
  const client = await Client.fromFlags(flags);
  const nodeId = node ?? (workload && (await nodeOf(client, id, workload)));
  if (nodeId === undefined) {
    const decision = await findDecision(client, id, top);
    return flags.json ? printJson(decision) : print(formatExplanation(decision, top !== undefined));
  }
  const answer = await client.request<WhyNot>(WHY_NOT, { id, nodeId, workload });
  return flags.json ? printJson(answer) : print(formatWhyNot(answer));
}

export function addExplainCommands(program: Command): void {
  const which = 'a stored decision of any kind';
  decisionCommand(program, 'explain', which)
    .description('show what a decision chose and why, or why it did not choose a node')
    .option('--node <node>', 'give what ruled this node out, by its name or id', parseText)
    .option('--workload <name>', 'only for this workload, by name or id', parseText)
    .addOption(
      new Option('--top <n>', "a placement's candidates to show (default: 5)")
        .argParser(wholeNumberParser(1, MAX_NODES))
        .conflicts(['node', 'workload']),
    )
    .action(explain);
  decisionCommand(program, 'replay', which)
    .description('run a decision again on its stored inputs; changes nothing')
    .option('--strategy <name>', "another strategy (default: the decision's own)", parseText)
    .addOption(strategyOptionsOption())
    .action(replay);
}
