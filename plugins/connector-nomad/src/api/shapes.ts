// Go writes an empty list or map as null, or leaves it out.
import { z } from '@berth/sdk';

export const listOf = <Item>(item: z.ZodType<Item>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const recordOf = <Value>(value: z.ZodType<Value>) =>
  z
    .record(z.string(), value)
    .nullish()
    .transform((entries) => entries ?? {});

const ports = listOf(
  z.object({
    Value: z.number().nullish(),
    HostNetwork: z.string().nullish(),
    IgnoreCollision: z.boolean().nullish(),
  }),
);

/** What a job asks for, and what an allocation was given. `ReservedPorts` are the static ones. */
export const networks = listOf(
  z.object({ Mode: z.string().nullish(), ReservedPorts: ports, DynamicPorts: ports }),
);

export const lifecycle = z.object({ Hook: z.string(), Sidecar: z.boolean().nullish() });
