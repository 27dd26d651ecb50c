// A schedule's history as it is stored between rounds: a gzipped list of ids, and then fixed-size records.
import { gunzipSync, gzipSync } from 'node:zlib';
import { Series, UseHistory, type Track } from '@berth/engine';

/** Release 0.1.0 stored JSON, which never starts with this. */
const FORMAT = 2;
const PREFIX_BYTES = 5;
const FIGURES = ['average', 'steady', 'jumps', 'hourSum', 'hourCount', 'unit'] as const;
const FIGURE_BYTES = 4 * FIGURES.length;
const SERIES_BYTES = FIGURE_BYTES + new Series().hours.length;

type Entry = [id: string, identity: string, asksLeft: number];

interface Header {
  readonly since: number;
  readonly at: number;
  readonly loadStreak: number;
  readonly workloads: Entry[];
  readonly overheads: Entry[];
}

export function encodeHistory(history: UseHistory): Uint8Array {
  const { since, at, loadStreak, workloads, overheads } = history;
  const entriesOf = (tracks: Map<string, Track>) =>
    [...tracks].map(([id, { identity, asksLeft }]): Entry => [id, identity, asksLeft]);
  const header = JSON.stringify({
    since,
    at,
    loadStreak,
    workloads: entriesOf(workloads),
    overheads: entriesOf(overheads),
  } satisfies Header);
  const tracks = [...workloads.values(), ...overheads.values()];

  let offset = PREFIX_BYTES + Buffer.byteLength(header);
  const bytes = Buffer.alloc(offset + 2 * tracks.length * SERIES_BYTES);
  bytes.writeUInt32LE(offset, bytes.writeUInt8(FORMAT));
  bytes.write(header, PREFIX_BYTES);
  for (const series of tracks.flatMap(({ cpu, memory }) => [cpu, memory])) {
    for (const figure of FIGURES) offset = bytes.writeFloatLE(series[figure], offset);
    bytes.set(series.hours, offset);
    offset += series.hours.length;
  }
  return gzipSync(bytes, { level: 1 });
}

/** Any other format gives an empty history, which the next rounds and the backend fill again. */
export function decodeHistory(stored: Uint8Array | null): UseHistory {
  const bytes = stored && gunzipSync(stored);
  if (bytes?.[0] !== FORMAT) return new UseHistory();
  let offset = bytes.readUInt32LE(1);
  const header = JSON.parse(bytes.toString('utf8', PREFIX_BYTES, offset)) as Header;

  const nextSeries = () => {
    const series = new Series(
      new Uint8Array(
        bytes.buffer,
        bytes.byteOffset + offset + FIGURE_BYTES,
        SERIES_BYTES - FIGURE_BYTES,
      ),
    );
    FIGURES.forEach((figure, at) => (series[figure] = bytes.readFloatLE(offset + 4 * at)));
    offset += SERIES_BYTES;
    return series;
  };
  const tracksOf = (entries: readonly Entry[]) =>
    new Map(
      entries.map(([id, identity, asksLeft]) => [
        id,
        { identity, asksLeft, cpu: nextSeries(), memory: nextSeries() },
      ]),
    );
  return new UseHistory(
    header.since,
    header.at,
    tracksOf(header.workloads),
    tracksOf(header.overheads),
    header.loadStreak,
  );
}
