import type { ScaleRefusal } from '@berth/sdk';
import type { Condition } from '../api/replies.js';
import { DEFAULT_GROUP, type Health, type NodePool, type ScaleGroup } from './pool.js';

/** The conditions that say why a scale-out failed, and whether another flavor might do. */
const CAUSES = new Map([
  ['ResourceInsufficient', { words: 'sold out', outOfCapacity: true }],
  ['QuotaInsufficient', { words: 'over quota', outOfCapacity: true }],
  ['UnexpectedError', { words: 'failed unexpectedly', outOfCapacity: false }],
  ['Error', { words: 'in error', outOfCapacity: false }],
]);

const find = ({ conditions }: Health, type: string) =>
  conditions.find((condition) => condition.type === type);

const causesOf = ({ conditions }: Health) =>
  conditions.filter(({ type = '', status }) => status === 'True' && CAUSES.has(type));

function detailed(words: string, condition: Condition | undefined): string {
  const detail = condition?.message ?? condition?.reason;
  return detail ? `${words}: ${detail}` : words;
}

const isOutOfService = ({ phase }: Health) => phase === 'Deleting' || phase === 'Error';

function isBlocked(health: Health): boolean {
  if (isOutOfService(health)) return true;
  const scalable = find(health, 'Scalable');
  // Older servers have the phase alone.
  return scalable ? scalable.status === 'False' : health.phase === 'SoldOut';
}

function explain(subject: string, health: Health): ScaleRefusal {
  if (health.phase === 'Deleting') {
    return { refused: `${subject} is being deleted`, outOfCapacity: false };
  }
  // An older cause may linger beside the one that applies.
  const [latest] = causesOf(health).sort(
    (a, b) => Date.parse(b.lastTransitTime ?? '') - Date.parse(a.lastTransitTime ?? '') || 0,
  );
  const cause = CAUSES.get(latest?.type ?? (health.phase === 'Error' ? 'Error' : ''));
  const words = cause?.words ?? (health.phase === 'SoldOut' ? 'sold out' : 'not scalable');
  return {
    refused: detailed(`CCE reports ${subject} as ${words}`, latest ?? find(health, 'Scalable')),
    outOfCapacity: cause?.outOfCapacity ?? true,
  };
}

/** Whether the pool's conditions apply to this group. An older server gives the default group's in their place. */
function poolSpeaksFor(group: ScaleGroup, pool: NodePool): boolean {
  if (group.name === DEFAULT_GROUP || isOutOfService(pool)) return true;
  const isScalable = (one: ScaleGroup) => find(one, 'Scalable')?.status === 'True';
  const isNotTheDefaults = pool.groups.some((one) => one.name === DEFAULT_GROUP && isScalable(one));
  return isNotTheDefaults && !isScalable(group);
}

function levelsOf(pool: NodePool, group: ScaleGroup): [subject: string, health: Health][] {
  const own: [string, Health] = [`group ${group.name} of pool ${pool.name}`, group];
  return poolSpeaksFor(group, pool) ? [own, [`pool ${pool.name}`, pool]] : [own];
}

/** The condition that locks a prepaid pool until its order is paid. */
export function unpaidOrderOf(pool: NodePool, group: ScaleGroup): Condition | undefined {
  return [group, pool]
    .map((health) => find(health, 'LockedByOrder'))
    .find((condition) => condition?.status === 'True');
}

/** Why CCE would start no scale-out in this group now. */
export function blockOf(pool: NodePool, group: ScaleGroup): ScaleRefusal | undefined {
  const unpaid = unpaidOrderOf(pool, group);
  if (unpaid) {
    const refused = detailed(`pool ${pool.name} is locked by an unpaid order`, unpaid);
    return { refused, outOfCapacity: false };
  }
  const blocked = levelsOf(pool, group).find(([, health]) => isBlocked(health));
  return blocked && explain(...blocked);
}

export interface Fault extends ScaleRefusal {
  /** Differs each time the fault is raised, so that no clocks need comparing. */
  readonly mark: string;
}

/** Every sign that a scale-out in this group has failed, whether or not it blocks the next. */
export function faultsOf(pool: NodePool, group: ScaleGroup): Fault[] {
  return levelsOf(pool, group).flatMap(([subject, health]) => {
    // Unless it blocks the pool, a cause on a pool of several groups may be another group's.
    if (health === pool && pool.groups.length > 1 && !isBlocked(pool)) return [];
    const marks = causesOf(health).map(({ type, lastTransitTime }) => [type, lastTransitTime]);
    if (isBlocked(health)) marks.push(['blocked']);
    return marks.map((mark) => ({ mark: [subject, ...mark].join(), ...explain(subject, health) }));
  });
}
