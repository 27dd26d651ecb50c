const UNKNOWN = 'unknown';
const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const precise = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });
const timestamp = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const number = (value: number) => precise.format(value);
export const compact = (value: number) => value.toLocaleString('en', { notation: 'compact' });
export const score = (value: number | null) =>
  value?.toFixed(3).replace('-0.000', '0.000') ?? UNKNOWN;
export const percent = (share: number | null) =>
  share === null ? UNKNOWN : `${Math.round(share * 100)}%`;
export const cores = (value: number) =>
  `${decimal.format(value)} ${value === 1 ? 'core' : 'cores'}`;
export const gib = (value: number) =>
  value >= 10_240 ? `${decimal.format(value / 1024)} TiB` : `${decimal.format(value)} GiB`;
export const mib = (value: number) =>
  value > 0 && value < 1024 ? `${decimal.format(value)} MiB` : gib(value / 1024);
export const hourly = (cost: number) =>
  `${cost.toLocaleString('en', { maximumFractionDigits: 6 })} an hour`;
export const dateTime = (at: string | number) => timestamp.format(new Date(at));
export const plural = (count: number, noun: string) =>
  `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

/** `NO_FIT` gives "No fit", and `cpuWeight` "CPU weight". */
export function words(name: string): string {
  const spaced = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase()
    .replace(/\bcpu\b/g, 'CPU');
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

const graphemes = new Intl.Segmenter();

/** Cuts the middle out, since names often differ only at their ends. It never splits an emoji. */
export function shorten(name: string, most = 16): string {
  if (name.length <= most) return name;
  const letters = Array.from(graphemes.segment(name), ({ segment }) => segment);
  if (letters.length <= most) return name;
  const tail = Math.floor(most / 2);
  return [...letters.slice(0, most - tail - 1), '…', ...letters.slice(-tail)].join('');
}

/** The two largest units, such as "4m 05s". */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const padded = (value: number) => String(value % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${padded(seconds)}s`;
  if (hours < 24) return `${hours}h ${padded(minutes)}m`;
  return `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

export const KIND_NAMES = {
  PLACE: 'Placement',
  REBALANCE: 'Rebalance',
  EVACUATE: 'Evacuation',
  MAINTAIN: 'Maintenance',
  BALANCE_STORAGE: 'Storage',
  SCALE_IN: 'Scale-in',
  SCALE_OUT: 'Scale-out',
  CONSOLIDATE: 'Consolidation',
};
