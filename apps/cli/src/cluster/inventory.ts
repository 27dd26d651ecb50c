import { dumpInventory } from '@berth/engine';
import { Client } from '../client/client.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { openFile } from '../decide/on-file.js';
import { printJson, printNote } from '../output.js';

export interface InventoryFlags extends DecisionFlags {
  readonly policy?: boolean;
}

interface Dump {
  readonly document?: unknown;
  readonly policy?: unknown;
  readonly warnings?: readonly string[];
}

export async function showInventory(flags: InventoryFlags): Promise<void> {
  async function onFile(path: string): Promise<Dump> {
    const { context } = await openFile(path, flags);
    return flags.policy ? { policy: context.policy } : dumpInventory(context);
  }

  async function onServer(id: string): Promise<Dump> {
    const fields = flags.policy ? 'policy' : 'document warnings';
    const client = await Client.fromFlags(flags);
    return client.request(`query ($id: ID!) { inventory(clusterId: $id) { ${fields} } }`, { id });
  }

  const { document, policy, warnings = [] } = await onFileOrServer(flags, onFile, onServer);
  for (const warning of warnings) printNote(`warning: ${warning}`);
  printJson(flags.policy ? { defaultPolicy: policy } : document);
}
