import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { ServerFlags } from '../client/target.js';
import { filterOf, listImpliedBy, LISTS, type FilterFlags } from '../history/filter.js';
import { printable, printNote } from '../output.js';
import { download } from './http.js';
import { writeWhole } from './whole-file.js';

export const EXPORTS = [...LISTS, 'placements'] as const;

export interface ExportFlags extends FilterFlags, ServerFlags {
  readonly of?: (typeof EXPORTS)[number];
  readonly format?: keyof typeof CONTENT_TYPES;
  readonly output?: string;
}

const CONTENT_TYPES = { jsonl: 'application/jsonl', csv: 'text/csv' };
export const FORMATS = Object.keys(CONTENT_TYPES);

async function* chunksOf(
  response: IncomingMessage,
  consequence: string,
): AsyncGenerator<Uint8Array> {
  try {
    yield* response;
  } catch {
    throw new Error(`The export broke off, and ${consequence}. Run it again.`);
  }
}

/** A pipe gets the exact bytes, and a terminal nothing that could drive it. */
async function* forTerminal(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) yield printable(decoder.decode(chunk, { stream: true }));
}

export async function exportHistory(flags: ExportFlags): Promise<void> {
  const { output, of = listImpliedBy(flags) ?? 'events' } = flags;
  const { format = output?.toLowerCase().endsWith('.csv') ? 'csv' : 'jsonl' } = flags;
  const query = new URLSearchParams({ of, format });
  const filter = filterOf(flags, of === 'placements' ? 'decisions' : of);
  for (const [name, value] of Object.entries(filter)) query.set(name, String(value));

  const response = await download(flags, `audit/export?${String(query)}`, CONTENT_TYPES[format]);
  try {
    if (output !== undefined) {
      await writeWhole(output, chunksOf(response, `${output} was not written`));
      return printNote(`Wrote ${output}.`);
    }
    const chunks = chunksOf(response, 'what was printed is incomplete');
    await pipeline(process.stdout.isTTY ? forTerminal(chunks) : chunks, process.stdout, {
      end: false,
    });
  } catch (error) {
    // A reader such as `head` may leave early.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  } finally {
    response.destroy();
  }
}
