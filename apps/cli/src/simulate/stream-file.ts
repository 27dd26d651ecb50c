import { readFile } from 'node:fs/promises';
import { messageOf, type Snapshot } from '@berth/sdk';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { isAuditExport, streamOfExport } from './audit-export.js';
import { streamOfRecording } from './recording.js';
import type { Line, StreamEvent } from './stream.js';

function parseLines(text: string): Line[] {
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      return [{ number: at + 1, value: JSON.parse(line.trim()) as unknown }];
    } catch {
      throw new Error(`line ${at + 1}: is not valid JSON; write one whole object on each line`);
    }
  });
}

/** Reads a recording or an audit export, whichever the first line shows it to be. */
export async function readStreamFile(path: string, snapshot: Snapshot): Promise<StreamEvent[]> {
  try {
    const lines = parseLines(legacyHookDecode(await readFile(path)));
    const events = isAuditExport(lines[0]?.value)
      ? streamOfExport(lines)
      : streamOfRecording(lines, snapshot);
    if (events.some(({ type }) => type === 'arrive')) return events;
    throw new Error('has no arrival, so there is nothing to simulate');
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
