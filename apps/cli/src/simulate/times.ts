import { z } from '@berth/sdk';

/** An ISO 8601 time with a zone, as milliseconds since the epoch. */
export const isoTime = z
  .string()
  // As Python, SQL and `date` write it: a space for the T, or an offset with no colon.
  .transform((text) => text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))
  .pipe(
    z.iso.datetime({
      offset: true,
      error: 'must be a time with a zone, such as 2026-03-01T12:00:00Z',
    }),
  )
  .transform((text) => Date.parse(text));
