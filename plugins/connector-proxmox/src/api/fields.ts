import { z } from '@berth/sdk';

/** Perl does not tell numbers from text, so either may arrive as the other. */
export const text = z.preprocess(
  (input) => (typeof input === 'number' ? String(input) : input),
  z.string().min(1),
);
export const optionalText = text.optional().catch(undefined);

export const flag = z.unknown().transform((input) => Number(input) === 1);
