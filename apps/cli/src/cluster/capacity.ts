import { capacity, type Capacity } from '@berth/engine';
import { parseInput, workloadSpecSchema } from '@berth/sdk';
import { sortedRows } from '../by-name.js';
import { Client } from '../client/client.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { workloadsOf, type WorkloadFlags } from '../flags/workload.js';
import { formatShortTable, oneLine, paragraphs, print, printJson } from '../output.js';
import { readNodes } from './nodes.js';

export type CapacityFlags = DecisionFlags & Omit<WorkloadFlags, 'name' | 'count'>;

interface Counted {
  readonly answer: Capacity;
  readonly nodes: readonly { readonly id: string; readonly name?: string }[];
}

const CAPACITY = `query ($input: CapacityInput!) {
  capacity(input: $input) { count limitedBy summary nodes { nodeId count limitedBy } } }`;

function formatCapacity({ answer, nodes }: Counted): string {
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  const rows = answer.nodes.map(({ nodeId, count, limitedBy }) => [
    names.get(nodeId) ?? nodeId,
    String(count),
    limitedBy,
  ]);
  return paragraphs(
    formatShortTable(['Node', 'Fit', 'Limited by'], sortedRows(rows), 'node'),
    oneLine(answer.summary),
  );
}

export async function showCapacity(flags: CapacityFlags): Promise<void> {
  const [workload] = workloadsOf({ ...flags, name: 'new-vm', count: 1 });

  async function onFile(path: string): Promise<Counted> {
    const spec = parseInput(workloadSpecSchema, workload);
    const { context, filtering } = await openFile(path, flags);
    const answer = await capacity(context, filtering, spec);
    return { answer, nodes: context.state.snapshot.nodes };
  }

  async function onServer(clusterId: string): Promise<Counted> {
    const client = await Client.fromFlags(flags);
    const answer = await client.request<Capacity>(CAPACITY, { input: { clusterId, workload } });
    return { answer, nodes: await readNodes(client, clusterId) };
  }

  const counted = await onFileOrServer(flags, onFile, onServer);
  if (flags.json) printJson(counted.answer);
  else print(formatCapacity(counted));
  if (counted.answer.count === 0) process.exitCode = EXIT_NO_FIT;
}
