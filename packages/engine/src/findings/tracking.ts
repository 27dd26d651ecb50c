// Follows findings from one check to the next, so that none flaps and each is announced once.
import { isWorse, type Finding, type Severity } from './finding.js';

/** A finding that returns this soon after it closed then stays open until it has been gone for as long. */
const DAMPING_MS = 15 * 60_000;

export interface Tracked extends Finding {
  /** New each time that it opens. */
  readonly id: string;
  readonly since: number;
  /** Every check from then on has found it. */
  readonly lastsSince: number;
  /** When a check first found it gone. */
  readonly goneAt?: number;
  /** It came back soon after it had closed. */
  readonly recurs?: boolean;
  /** The worst severity that it has been announced with. */
  readonly announced?: Severity;
}

export const isOpen = ({ goneAt, recurs }: Tracked) => goneAt === undefined || recurs === true;

/** `tracked` is for the next check. It also has the findings that closed a short while ago. */
export function track(
  before: readonly Tracked[],
  found: readonly Finding[],
  now: number,
  newId: () => string,
) {
  const earlier = new Map(before.map((one) => [one.key, one]));
  const [tracked, opened, closed]: [Tracked[], Tracked[], Tracked[]] = [[], [], []];
  const hasLapsed = ({ goneAt }: Tracked) => goneAt !== undefined && now - goneAt >= DAMPING_MS;

  for (const finding of found) {
    const last = earlier.get(finding.key);
    earlier.delete(finding.key);
    const { id, since, recurs, announced }: Omit<Tracked, keyof Finding | 'lastsSince'> =
      last && isOpen(last)
        ? last
        : { id: newId(), since: now, recurs: last !== undefined && !hasLapsed(last) };
    const lastsSince = last && last.goneAt === undefined ? last.lastsSince : now;
    const isNews = announced
      ? isWorse(finding.severity, announced)
      : now - lastsSince >= finding.quietSeconds * 1000;
    const one = {
      ...finding,
      id,
      since,
      lastsSince,
      recurs,
      goneAt: undefined,
      announced: isNews ? finding.severity : announced,
    };
    tracked.push(one);
    if (isNews) opened.push(one);
  }

  for (const last of earlier.values()) {
    const gone = { ...last, goneAt: last.goneAt ?? now };
    if (!hasLapsed(gone)) tracked.push(gone);
    const hasClosed = isOpen(last) && (hasLapsed(gone) || !isOpen(gone));
    if (hasClosed && last.announced) closed.push(gone);
  }
  return { tracked, opened, closed };
}
