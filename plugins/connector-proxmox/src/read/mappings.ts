import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { text } from '../api/fields.js';
import { propertiesOf } from '../mapping/volumes.js';

const mappingList = z.array(z.object({ id: text, map: z.array(text).default([]) }));

/** It never fails: a mapping that cannot be read is left out, as Proxmox does without the right to it. */
export async function tryMappings(client: ApiClient, kinds: Iterable<string>) {
  const mappings = new Map<string, Map<string, Set<string>>>();
  const nodesOf = (entries: readonly string[]) =>
    new Set(entries.flatMap((entry) => propertiesOf(entry).get('node') ?? []));
  for (const kind of kinds) {
    const listed = await client.get(`/cluster/mapping/${kind}`, mappingList).catch(() => []);
    mappings.set(kind, new Map(listed.map(({ id, map }) => [id, nodesOf(map)])));
  }
  return mappings;
}
