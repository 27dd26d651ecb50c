// The Nomad Autoscaler's settings and the NOMAD_* variables are strings that Go parses.
import { z } from '@berth/sdk';
import parseDuration from 'parse-duration';

const GO_DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h))+)$/;
const DURATION_FORM = 'must be a duration such as 90s, 15m or 1h30m';
/** Nomad counts nanoseconds in 64 bits. */
const MAX_DURATION_MS = 9e12;

export const goBoolean = z.preprocess(
  (input) => (typeof input === 'boolean' || typeof input === 'number' ? String(input) : input),
  z.stringbool({ truthy: ['true', 't', '1'], falsy: ['false', 'f', '0'] }),
);

/** Gives milliseconds. */
export const goDuration = z
  .preprocess(
    (input) => (typeof input === 'number' ? String(input) : input),
    z.string(DURATION_FORM).regex(GO_DURATION, DURATION_FORM),
  )
  .transform((text) => parseDuration(text)!)
  .refine((ms) => ms >= 0, 'must not be negative, since Berth never forces a drain')
  .refine((ms) => ms <= MAX_DURATION_MS, 'is too long; 0 means no deadline');
