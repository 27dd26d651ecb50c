import type { Cluster, Finding } from '@berth/client';
import { findingsOf, groupBy, isWorse, type Severity } from '@berth/engine';
import type { Command } from 'commander';
import { byName } from '../by-name.js';
import { Client } from '../client/client.js';
import { openFile } from '../decide/on-file.js';
import { onFileOrCluster, type DecisionFlags } from '../decide/flags.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { keywordParser } from '../flags/shared.js';
import { paragraphs, print, printJson } from '../output.js';
import { FINDING_FIELDS, findingOnFile, formatStatus } from './report.js';

interface Flags extends DecisionFlags {
  readonly failOn?: Severity;
}

const FINDINGS = `query ($clusterId: ID) { findings(clusterId: $clusterId) { ${FINDING_FIELDS} } }`;

async function onFile(path: string, flags: Flags) {
  const { context, filtering } = await openFile(path, flags);
  const findings = (await findingsOf(context, filtering)).map(findingOnFile);
  return { findings, text: formatStatus(path, findings) };
}

async function onServer(flags: Flags) {
  const client = await Client.fromFlags(flags);
  const findings = await client.request<Finding[]>(FINDINGS, { clusterId: flags.cluster });
  const ids =
    flags.cluster === undefined
      ? (await client.request<Cluster[]>('{ clusters { id } }')).map(({ id }) => id)
      : [flags.cluster];
  // The cluster with the worst finding comes first.
  const byCluster = groupBy(findings, ({ clusterId }) => clusterId);
  const reports = [...new Set([...byCluster.keys(), ...byName(ids)])].map((id) =>
    formatStatus(id, byCluster.get(id) ?? []),
  );
  return {
    findings,
    text: paragraphs(...reports) || 'There are no clusters that this token may see.',
  };
}

async function status(flags: Flags): Promise<void> {
  const { inventory, failOn } = flags;
  const { findings, text } = await (inventory === undefined
    ? onServer(flags)
    : onFile(inventory, flags));
  if (flags.json) printJson(findings);
  else print(text);
  if (failOn && findings.some(({ severity }) => !isWorse(failOn, severity)))
    process.exitCode = EXIT_NO_FIT;
}

export function addStatusCommand(program: Command): void {
  onFileOrCluster(
    program.command('status'),
    'only this cluster (default: all that the token may see)',
  )
    .description('list what needs attention, worst first, each with its fix')
    .option(
      '--fail-on <severity>',
      'exit with 2 on a finding this bad or worse: critical, warning or info',
      keywordParser('critical', 'warning', 'info'),
    )
    .action(status);
}
