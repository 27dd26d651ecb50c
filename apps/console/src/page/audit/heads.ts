// A file of heads has the form that `berth audit verify --save-heads` writes, so either can check the other's.
import type { LogHeadInput } from '@berth/client';

function listIn(text: string): unknown[] {
  try {
    const parsed = JSON.parse(text) as unknown;
    return Array.isArray(parsed) ? parsed : [];
  } catch {
    return [];
  }
}

function isHead(value: unknown): value is LogHeadInput {
  const { sequence, hash } = (value ?? {}) as Partial<LogHeadInput>;
  return typeof sequence === 'number' && typeof hash === 'string';
}

/** With a cluster, only its heads. A file that has none is refused, since checking nothing would look like a match. */
export function headsIn(text: string, clusterId: string | undefined): LogHeadInput[] {
  const all = listIn(text);
  if (all.length === 0 || !all.every(isHead))
    throw new Error('The file is not a list of heads, as "Save the heads" writes it.');
  const heads = all.filter((head) => clusterId === undefined || head.clusterId === clusterId);
  if (heads.length === 0) throw new Error(`The file has no head of ${clusterId}.`);
  return heads.map(({ clusterId: id, sequence, hash }) => ({ clusterId: id, sequence, hash }));
}

export const headsFile = (heads: readonly LogHeadInput[]) =>
  new Blob([`${JSON.stringify(heads, null, 2)}\n`], { type: 'application/json' });
