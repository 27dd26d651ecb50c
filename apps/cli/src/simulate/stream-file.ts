import { parseJson, readText } from '@berth/host';
import { messageOf, type Snapshot } from '@berth/sdk';
import { ExportReader, isAuditExport } from './audit-export.js';
import { recordingReader } from './recording.js';
import type { StreamEvent } from './stream.js';

/** Any kind of space may be around a line, such as the byte order mark of a file that was appended. */
const blank = (spaces: string) => ' '.repeat(spaces.length);

function parseLines(text: string): { number: number; value: unknown }[] {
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
    const reader = isAuditExport(lines[0]?.value) ? new ExportReader() : recordingReader(snapshot);
    for (const { number, value } of lines) {
      try {
        reader.read(value);
      } catch (error) {
        throw new Error(`line ${number}: ${messageOf(error)}`);
      }
    }
    const events = [...reader.events];
    if (events.some(({ type }) => type === 'arrive')) return events;
    throw new Error('has no arrival, so there is nothing to simulate');
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}
