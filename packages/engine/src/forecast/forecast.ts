// When each resource runs out, if it goes on growing as it has.
import { groupBy, minBy } from '../collections/collections.js';
import { findingOf, findingKey, type Finding, type OpenFindings } from '../findings/finding.js';
import { formatCores, formatGiB, plural } from '../text/format.js';
import { DAY_MS, startOfDay } from '../text/time.js';
import type { Figure } from '../findings/figures.js';
import { trendOf, type Line } from './trend.js';

/** Two weeks, so that a quiet weekend is not taken for a trend. */
const MIN_DAYS = 14;
export const FORECAST_DAYS = 90;
const HORIZON_DAYS = 730;
/** A finding opens when something runs out within the first, and closes once that is beyond the second. */
const WARNING_DAYS = { opens: 30, closes: 45 };

/** The most that was taken on one day in UTC, by the figures' keys. */
export interface DailyFigures {
  /** When the day began. */
  readonly day: number;
  readonly peaks: Readonly<Record<string, number>>;
}

/** Worst first. */
const OUTLOOKS = ['RAN_OUT', 'RUNS_OUT', 'TOO_LITTLE_HISTORY', 'LASTS'] as const;

export interface Forecast extends Omit<Figure, 'key' | 'counts'> {
  readonly outlook: (typeof OUTLOOKS)[number];
  readonly historyDays: number;
  readonly growthPerDay: number | null;
  /** These three are null where the day is beyond the horizon. */
  readonly runsOutAt: number | null;
  readonly earliest: number | null;
  readonly latest: number | null;
  readonly summary: string;
}

const NAMES = { MEMORY: 'Memory', CPU: 'CPU', FAILOVER: 'Failover room', STORAGE: 'The storage' };
const ORDER = Object.keys(NAMES);

const dateOf = (time: number) => new Date(time).toISOString().slice(0, 10);

function forecastOf(figure: Figure, days: readonly DailyFigures[], today: number): Forecast {
  const { key, counts, ...rest } = figure;
  const { resource, storageId, taken, capacity } = figure;
  // Today's peak may be yet to come.
  const points = days.flatMap(({ day, peaks }) =>
    day < today && Object.hasOwn(peaks, key)
      ? { day: (day - today) / DAY_MS, value: peaks[key]! }
      : [],
  );
  const format = figure.unit === 'cores' ? formatCores : formatGiB;
  const name = storageId === null ? NAMES[resource] : `${NAMES[resource]} ${storageId}`;
  const basis = resource === 'FAILOVER' ? ' that would be left after a failure' : '';
  const now = `${format(taken, 'up')} ${counts}, of ${format(capacity, 'down')}${basis}`;
  const common = { ...rest, historyDays: points.length };
  const undated = { ...common, growthPerDay: null, runsOutAt: null, earliest: null, latest: null };

  if (taken > 0 && taken >= capacity)
    return { ...undated, outlook: 'RAN_OUT', summary: `${name} has run out, with ${now}.` };
  if (points.length < MIN_DAYS) {
    const summary = `${name} has ${now}. The history is too short for a forecast: it has ${plural(points.length, 'day')}, and needs ${MIN_DAYS}.`;
    return { ...undated, outlook: 'TOO_LITTLE_HISTORY', summary };
  }

  const { isGrowing, likely, steep, flat } = trendOf(points);
  const endOf = ({ level, perDay }: Line) => {
    const left = Math.max(0, capacity - level) / perDay;
    return perDay > 0 && left <= HORIZON_DAYS ? today + Math.floor(left) * DAY_MS : null;
  };
  const growthPerDay = isGrowing ? likely.perDay : null;
  const runsOutAt = isGrowing ? endOf(likely) : null;
  if (runsOutAt === null) {
    const why = isGrowing
      ? 'At its present growth it lasts for more than two years.'
      : `It shows no clear growth over ${plural(points.length, 'day')}.`;
    return { ...undated, growthPerDay, outlook: 'LASTS', summary: `${name} has ${now}. ${why}` };
  }
  const earliest = Math.min(runsOutAt, endOf(steep) ?? runsOutAt);
  const slowest = endOf(flat);
  const latest = slowest === null ? null : Math.max(runsOutAt, slowest);
  const range =
    latest === null
      ? `${dateOf(earliest)} at the earliest, and perhaps not within two years`
      : `between ${dateOf(earliest)} and ${dateOf(latest)}`;
  const summary = `${name} runs out around ${dateOf(runsOutAt)} (${range}). It has ${now}, and takes ${format(likely.perDay * 7, 'up')} more each week.`;
  return { ...common, outlook: 'RUNS_OUT', growthPerDay, runsOutAt, earliest, latest, summary };
}

/** One for each resource and storage, by the limit that it reaches first. `days` are oldest first. */
export function forecast(figures: readonly Figure[], days: readonly DailyFigures[], now: number) {
  const today = startOfDay(now);
  const all = figures.map((figure) => forecastOf(figure, days, today));
  return [...groupBy(all, ({ resource, storageId }) => `${resource} ${storageId}`).values()]
    .map((limits) => {
      const worst = minBy(limits, ({ outlook }) => OUTLOOKS.indexOf(outlook))!.outlook;
      const alike = limits.filter(({ outlook }) => outlook === worst);
      return minBy(alike, ({ runsOutAt, taken, capacity }) => runsOutAt ?? -taken / capacity)!;
    })
    .sort((a, b) => ORDER.indexOf(a.resource) - ORDER.indexOf(b.resource));
}

/** What has run out already has findings of its own. */
export function runningOut(
  forecasts: readonly Forecast[],
  open: OpenFindings,
  now: number,
): Finding[] {
  return forecasts.flatMap(({ resource, storageId, runsOutAt, summary }) => {
    const subject = `${resource}\n${storageId ?? ''}`;
    const within = WARNING_DAYS[open.has(findingKey('RUNNING_OUT', subject)) ? 'closes' : 'opens'];
    if (runsOutAt === null || runsOutAt > now + within * DAY_MS) return [];
    return findingOf('RUNNING_OUT', subject, {
      severity: 'WARNING',
      message: summary,
      fix:
        storageId === null
          ? 'Add nodes before then. A scenario shows how many.'
          : 'Enlarge the storage before then.',
    });
  });
}
