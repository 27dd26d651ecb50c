import { capacity, nodeNameIn, withNames, type Capacity } from '@berth/engine';
import { parseInput, workloadSpecSchema } from '@berth/sdk';
import { sortedRows } from '../by-name.js';
import { Client } from '../client/client.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { workloadsOf, type WorkloadFlags } from '../flags/workload.js';
import { formatShortTable, oneLine, paragraphs, print, printJson } from '../output.js';

export type CapacityFlags = DecisionFlags &
  Omit<WorkloadFlags, 'name' | 'count'> & { readonly tenant?: string };

const CAPACITY = `query ($input: CapacityInput!) {
  capacity(input: $input) { count limitedBy summary nodes { nodeId nodeName count limitedBy } } }`;

function formatCapacity(answer: Capacity): string {
  const rows = answer.nodes.map((node) => [nodeNameIn(node), String(node.count), node.limitedBy]);
  return paragraphs(
    formatShortTable(['Node', 'Fit', 'Limited by'], sortedRows(rows), 'node'),
    oneLine(answer.summary),
  );
}

export async function showCapacity(flags: CapacityFlags): Promise<void> {
  const [workload] = workloadsOf({ ...flags, name: 'new-vm', count: 1 });

  async function onFile(path: string): Promise<Capacity> {
    const spec = parseInput(workloadSpecSchema, workload);
    const { context, filtering } = await openFile(path, flags);
    const answer = await capacity({ ...context, tenant: flags.tenant ?? null }, filtering, spec);
    return { ...answer, nodes: answer.nodes.map(withNames) };
  }

  async function onServer(clusterId: string): Promise<Capacity> {
    const client = await Client.fromFlags(flags);
    return client.request<Capacity>(CAPACITY, {
      input: { clusterId, workload, tenant: flags.tenant },
    });
  }

  const counted = await onFileOrServer(flags, onFile, onServer);
  if (flags.json) printJson(counted);
  else print(formatCapacity(counted));
  if (counted.count === 0) process.exitCode = EXIT_NO_FIT;
}
