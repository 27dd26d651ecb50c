// Heads that are kept outside the database.
import type { LogHead } from '@berth/api';
import { parseJson, readText } from '@berth/host';
import { messageOf, parseInput, z } from '@berth/sdk';
import { InvalidArgumentError } from 'commander';

const headSchema = z.object({
  clusterId: z.string().min(1).nullable(),
  sequence: z.int().min(0),
  hash: z
    .string()
    .toLowerCase()
    .regex(/^([0-9a-f]{64})?$/, 'must be 64 hexadecimal digits'),
});

/** `CLUSTER:SEQUENCE:HASH`. The cluster may have colons, and is empty for the log of tokens. */
export function parseHead(written: string): LogHead {
  const [, clusterId, sequence, hash] = /^(.*):(\d+):([^:]*)$/.exec(written) ?? [];
  const head = headSchema.safeParse({
    clusterId: clusterId || null,
    sequence: Number(sequence),
    hash,
  }).data;
  if (head) return head;
  throw new InvalidArgumentError(
    'Write it as CLUSTER:SEQUENCE:HASH, with a hash of 64 hexadecimal digits.',
  );
}

export function formatHead({ clusterId, sequence, hash }: LogHead): string {
  return `${clusterId ?? ''}:${sequence}:${hash}`;
}

export async function readHeads(path: string, flag: string): Promise<LogHead[]> {
  try {
    return parseInput(z.array(headSchema).min(1), parseJson(await readText(path)));
  } catch (error) {
    const isUnreadable = (error as NodeJS.ErrnoException).syscall !== undefined;
    const problem = isUnreadable
      ? ''
      : `${path} is not a list of heads, as --save-heads writes it: `;
    throw new Error(`${flag}: ${problem}${messageOf(error)}.`);
  }
}
