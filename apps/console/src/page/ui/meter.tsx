import { Group } from '@mantine/core';
import { percent } from '../format';

/** Of one resource. An unknown figure is null. */
export interface Load {
  readonly total: number | null;
  readonly used: number | null;
  readonly reserved: number;
}

export function sharesOf({ total, used, reserved }: Load) {
  return total && used !== null ? { used: used / total, reserved: reserved / total } : null;
}

/** Unknown if any part is. */
export function sumOf(loads: readonly Load[]): Load {
  const sum = (key: keyof Load) => loads.reduce((all, load) => all + (load[key] ?? NaN), 0);
  const known = (value: number) => (Number.isNaN(value) ? null : value);
  return { total: known(sum('total')), used: known(sum('used')), reserved: sum('reserved') };
}

export function describeLoad(load: Load, unit: (value: number) => string): string {
  const { total, used, reserved } = load;
  if (total === null || used === null) return 'unknown';
  return `${unit(used)} used${reserved ? `, ${unit(reserved)} reserved` : ''}, of ${unit(total)}`;
}

/** Such as "40%" or "40% + 5%". */
function shortLoad(load: Load): string {
  const shares = sharesOf(load);
  if (!shares) return percent(null);
  const reserved = shares.reserved < 0.005 ? '<1%' : percent(shares.reserved);
  return percent(shares.used) + (shares.reserved > 0 ? ` + ${reserved}` : '');
}

/** Solid for what is used and hatched for what is reserved. The figures are always given beside it. */
export function Bar({ used = 0, reserved = 0, className = '' }) {
  return (
    <span className={`meter ${className}`} aria-hidden>
      <span className="used" style={{ width: `${used * 100}%` }} />
      {reserved > 0 && <span className="reserved" style={{ width: `${reserved * 100}%` }} />}
    </span>
  );
}

export function Meter({ label, load }: { label: string; load: Load }) {
  return (
    <span>
      <Group component="span" justify="space-between" gap={4} fz="xs" mb={2} wrap="nowrap">
        <span>{label}</span> <strong className="nowrap">{shortLoad(load)}</strong>
      </Group>
      <Bar {...sharesOf(load)} />
    </span>
  );
}
