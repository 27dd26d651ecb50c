import { fields, z } from '@berth/sdk';

const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

const timeOfDay = z
  .string()
  .regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, 'must be a time such as 22:00');

export const windowSchema = z
  .strictObject({
    days: fields
      .withDefault(z.array(fields.keyword(...DAYS)).min(1), [...DAYS])
      .describe(
        'The days on which it opens. A window that passes midnight belongs to its first day.',
      ),
    from: timeOfDay.describe("When it opens, such as `'22:00'`."),
    to: timeOfDay.describe("When it closes. Write `'00:00'` to `'24:00'` for a whole day."),
  })
  .refine(({ from, to }) => minutesOf(from) !== minutesOf(to), {
    path: ['to'],
    error: 'must differ from "from"; write 00:00 to 24:00 for a whole day',
  });

export const timeZoneSchema = z.string().refine((timeZone) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone }));
  } catch {
    return false;
  }
}, 'must be a time zone such as Europe/Berlin');

function minutesOf(time: string): number {
  const [hours, minutes] = time.split(':').map(Number) as [number, number];
  return hours * 60 + minutes;
}

interface Windows {
  readonly windows: readonly z.output<typeof windowSchema>[];
  readonly timeZone: string;
}

/** No windows means always. One that runs past midnight belongs to the day on which it starts. */
export function isInWindow({ windows, timeZone }: Windows, time: number): boolean {
  if (windows.length === 0) return true;
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone,
    weekday: 'short',
    hour: 'numeric',
    minute: 'numeric',
    hourCycle: 'h23',
  });
  const parts = new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
  const minutes = minutesOf(`${parts.get('hour')}:${parts.get('minute')}`);
  const day = DAYS.findIndex((name) => name === parts.get('weekday')!.toLowerCase());

  return windows.some(({ days, ...times }) => {
    const [from, to] = [minutesOf(times.from), minutesOf(times.to)];
    const startedToday = days.includes(DAYS[day]!) && minutes >= from;
    if (from < to) return startedToday && minutes < to;
    return startedToday || (days.includes(DAYS.at(day - 1)!) && minutes < to);
  });
}
