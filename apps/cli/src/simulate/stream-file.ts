import { parseJson, readText } from '@berth/host';
import { messageOf, type Snapshot } from '@berth/sdk';
import { isAuditExport, streamOfExport } from './audit-export.js';
import { streamOfRecording } from './recording.js';
import type { Line, StreamEvent } from './stream.js';

/** Any kind of space may be around a line, such as the byte order mark of a file that was appended. */
const blank = (spaces: string) => ' '.repeat(spaces.length);

function parseLines(text: string): Line[] {
  if (text.trimStart().startsWith('['))
    throw new Error("is a JSON list; write one object on each line, as jq -c '.[]' does");
  return text.split('\n').flatMap((line, at) => {
    if (line.trim() === '') return [];
    try {
      return [{ number: at + 1, value: parseJson(line.replace(/^\s+|\s+$/g, blank), at + 1) }];
    } catch (error) {
      throw new Error(`${messageOf(error)}. Write one whole object on each line.`);
    }
  });
}

/** Reads a recording or an audit export, whichever the first line shows it to be. */
export async function readStreamFile(path: string, snapshot: Snapshot): Promise<StreamEvent[]> {
  try {
    const lines = parseLines(await readText(path));
    const events = isAuditExport(lines[0]?.value)
      ? streamOfExport(lines)
      : streamOfRecording(lines, snapshot);
    if (events.some(({ type }) => type === 'arrive')) return events;
    throw new Error('has no arrival, so there is nothing to simulate');
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
