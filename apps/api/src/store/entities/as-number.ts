import type { ValueTransformer } from 'typeorm';

/** For a `bigint`, which the driver gives as text. Berth's counts stay far below 2^53. */
export const asNumber: ValueTransformer = {
  from: (text: string | null) => (text === null ? null : Number(text)),
  to: (value: unknown) => value,
};
