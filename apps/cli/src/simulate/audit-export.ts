// Finds the arrivals and departures in a cluster's exported events.
import { placeInputSchema } from '@berth/engine';
import { badInput, parseInput, z } from '@berth/sdk';
import { isoTime, nameKey, type StreamEvent, type StreamReader } from './stream.js';

const entrySchema = z.object({
  clusterId: z.string().nullable(),
  at: isoTime,
  type: z.string(),
  data: z.looseObject({}),
});

const placementSchema = z.object({
  request: z.object({
    workloads: placeInputSchema.shape.workloads,
    reserve: placeInputSchema.shape.reserve,
  }),
  tenant: z.string().nullable(),
  reservationIds: z.array(z.string()),
});
const endSchema = z.object({ reservationId: z.string(), workloadExists: z.boolean().optional() });
const workloadSchema = z.object({ workloadId: z.string() });
const confirmationSchema = workloadSchema.extend({ reservationId: z.string() });

export class ExportReader implements StreamReader {
  readonly events = new Set<StreamEvent>();
  readonly #keyByWorkloadId = new Map<string, string>();
  readonly #expiries = new Map<string, StreamEvent>();
  #cluster: string | undefined;

  read(value: unknown): void {
    if (isAuditExport(value) && 'outcome' in (value as object)) {
      throw new Error('an export of decisions has no sizes or departures; export the events');
    }
    const { clusterId, type, at, data } = parseInput(entrySchema, value);
    if (clusterId === null) return;
    this.#cluster ??= clusterId;
    if (clusterId !== this.#cluster) {
      throw badInput(
        'clusterId',
        `is "${clusterId}", after "${this.#cluster}"; export one cluster`,
      );
    }

    if (type === 'decision.made' && data['kind'] === 'PLACE') {
      this.#arrive(at, parseInput(placementSchema, data, 'data'));
    } else if (type === 'reservation.confirmed') {
      this.#confirm(at, parseInput(confirmationSchema, data, 'data'));
    } else if (type === 'reservation.released' || type === 'reservation.expired') {
      const { reservationId, workloadExists } = parseInput(endSchema, data, 'data');
      if (workloadExists) return;
      const departure = this.#depart(at, reservationId);
      if (type === 'reservation.expired') this.#expiries.set(reservationId, departure);
    } else if (type === 'workload.forgotten') {
      const { workloadId } = parseInput(workloadSchema, data, 'data');
      const key = this.#keyByWorkloadId.get(workloadId);
      this.events.add(
        key === undefined ? { type: 'remove', at, workloadId } : { type: 'depart', at, key },
      );
    }
  }

  #arrive(at: number, { request, tenant, reservationIds }: z.output<typeof placementSchema>): void {
    if (!request.reserve) return;
    const { workloads } = request;
    const names = workloads.map(({ name }) => nameKey(tenant, name));
    // A client that was refused asks again, and that is still one workload.
    for (const name of names) this.#depart(at, name);
    const keys = names.map((name, position) => reservationIds[position] ?? name);
    this.events.add({ type: 'arrive', at, tenant, workloads, keys });
  }

  #confirm(at: number, { reservationId, workloadId }: z.output<typeof confirmationSchema>): void {
    // Confirmed after it had expired, so it never left.
    const expiry = this.#expiries.get(reservationId);
    if (expiry) this.events.delete(expiry);
    // Backends reuse ids, so whoever had this one is gone.
    const earlier = this.#keyByWorkloadId.get(workloadId);
    if (earlier !== undefined && earlier !== reservationId) this.#depart(at, earlier);
    this.#keyByWorkloadId.set(workloadId, reservationId);
  }

  #depart(at: number, key: string): StreamEvent {
    const departure = { type: 'depart', at, key } as const;
    this.events.add(departure);
    return departure;
  }
}

export function isAuditExport(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'clusterId' in value;
}
