// Berth's own format for a recorded stream.
import { badInput, fields, parseInput, workloadSpecSchema, z, type Snapshot } from '@berth/sdk';
import { isoTime, nameKey, type StreamEvent, type StreamReader } from './stream.js';

const { identifier, keyword, optional } = fields;

const time = z.union(
  [
    z
      .number()
      .min(0)
      .transform((seconds) => seconds * 1000),
    isoTime,
  ],
  { error: 'must be a number of seconds, or a time with a zone such as 2026-03-01T12:00:00Z' },
);

const common = {
  type: keyword('arrive', 'depart'),
  at: optional(time),
  tenant: optional(identifier),
};
const headSchema = z.object(common);
const arrivalSchema = z.strictObject({ ...common, workload: workloadSpecSchema });
const departureSchema = z.strictObject({ ...common, name: identifier });

export function recordingReader({ workloads }: Snapshot): StreamReader {
  const events: StreamEvent[] = [];
  const present = new Set<string>();
  const initial = new Set(workloads.map(({ id }) => id));
  let now = 0;

  function read(value: unknown): void {
    const { type, at = now, tenant = null } = parseInput(headSchema, value);
    if (at < now) throw badInput('at', 'is earlier than the line before; sort the lines by time');
    now = at;
    if (type === 'arrive') {
      const { workload } = parseInput(arrivalSchema, value);
      const key = nameKey(tenant, workload.name);
      if (present.has(key)) {
        throw badInput(
          'workload.name',
          `"${workload.name}" has arrived and not departed; give each workload its own name`,
        );
      }
      present.add(key);
      events.push({ type, at, tenant, workloads: [workload], keys: [key] });
      return;
    }
    const { name } = parseInput(departureSchema, value);
    const key = nameKey(tenant, name);
    if (present.delete(key)) events.push({ type, at, key });
    else if (initial.delete(name)) events.push({ type: 'remove', at, workloadId: name });
    else
      throw badInput(
        'name',
        `"${name}" is not there to depart; give the name and tenant of an arrival, or the id of a workload in the inventory`,
      );
  }
  return { events, read };
}
