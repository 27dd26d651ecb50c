// A period as a form holds it, in local time, and as the address and the API do, in UTC.
import type { Typed } from './form';

export interface Period {
  readonly from?: string;
  readonly to?: string;
}

export const ENDS = { from: 'From', to: 'Before' } as const;

/** What the fields hold for an instant. Midnight leaves the time empty. */
function typedEnd(end: string, instant: string | undefined): Typed {
  const at = new Date(instant ?? NaN);
  const local = Number.isNaN(at.getTime())
    ? ''
    : new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString();
  const time = local.slice(11, 16);
  return { [`${end}Date`]: local.slice(0, 10), [`${end}Time`]: time === '00:00' ? '' : time };
}

export const typedPeriod = ({ from, to }: Period): Typed => ({
  ...typedEnd('from', from),
  ...typedEnd('to', to),
});

/** A date with no time is the start of that day. */
export function periodIn(typed: Typed): Period {
  const instant = (end: string) => {
    const at = new Date(`${typed[`${end}Date`]}T${typed[`${end}Time`] || '00:00'}`);
    return Number.isNaN(at.getTime()) ? undefined : at.toISOString();
  };
  return { from: instant('from'), to: instant('to') };
}

export function problemWithPeriod({ from, to }: Period): string | undefined {
  const isEmpty = Date.parse(from ?? '') >= Date.parse(to ?? '');
  return isEmpty ? '"From" must be earlier than "Before".' : undefined;
}
