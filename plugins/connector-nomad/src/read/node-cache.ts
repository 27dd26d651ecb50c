import { eachWithin } from '@berth/connector-kit';
import type { ApiClient } from '../api/client.js';
import { readNode, type KnownNode, type NodeDetail, type NodeRow } from '../api/nodes.js';

/** A read waits for the survey, and the next survey goes on where this one stopped. */
export const ROUND = { ms: 15_000, parallel: 8 };

/** The nodes' own records, which have the attributes, metadata and events that the list lacks. */
export class NodeCache {
  readonly #entries = new Map<string, { modifyIndex: number; detail: NodeDetail }>();

  /** `rows` are all of the cluster's nodes, and any other is forgotten. */
  knownFor(rows: readonly NodeRow[]): KnownNode[] {
    const listed = new Set(rows.map((row) => row.ID));
    for (const id of this.#entries.keys()) if (!listed.has(id)) this.#entries.delete(id);
    return rows.map((row) => ({ ...row, detail: this.#entries.get(row.ID)?.detail }));
  }

  /** Reads those that have changed. One that cannot be read is unknown until it can. */
  async refresh(rows: readonly NodeRow[], client: ApiClient, signal: AbortSignal): Promise<void> {
    const due = rows.filter((row) => this.#entries.get(row.ID)?.modifyIndex !== row.ModifyIndex);
    for (const { ID } of due) this.#entries.delete(ID);
    await eachWithin(ROUND, due, signal, async ({ ID, ModifyIndex: modifyIndex }, limited) => {
      const detail = await readNode(client, ID, limited).catch(() => undefined);
      if (detail) this.#entries.set(ID, { modifyIndex, detail });
    });
  }
}
