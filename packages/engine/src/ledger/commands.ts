// What clients ask of the ledger, turned into events. Asking again gives none.
import { BerthError } from '@berth/sdk';
import { wouldOverbook } from '../fit/overbooking.js';
import type { Scene } from '../scene.js';
import type { LedgerEvent } from './ledger.js';
import { isActive, type Reservation } from './reservation.js';

export type Hold = Pick<Reservation, 'id' | 'decisionId' | 'workload' | 'nodeId' | 'disks'>;

export function hold(scene: Scene, what: Hold, ttlSeconds?: number): LedgerEvent {
  const { state, policy, now, tenant } = scene;
  return {
    type: 'reservation.held',
    reservationId: what.id,
    nameIsNew: !state.index.hasWorkloadNamed(what.workload.name),
    reservation: {
      ...what,
      tenant,
      status: 'HELD',
      createdAt: now,
      expiresAt: now + (ttlSeconds ?? policy.reservations.ttlSeconds) * 1000,
      workloadId: null,
      runningSince: null,
      overbooked: false,
      reason: null,
    },
  };
}

function conflict({ id, status }: Reservation, consequence: string): BerthError {
  return new BerthError('CONFLICT', `Reservation ${id} is ${status}${consequence}`, 'id');
}

export function confirm(scene: Scene, reservation: Reservation, workloadId: string): LedgerEvent[] {
  const { status } = reservation;
  if (status === 'RELEASED') throw conflict(reservation, ', so it holds nothing. Place again.');
  if (status === 'CONFIRMED' || status === 'SETTLED') {
    if (reservation.workloadId === workloadId) return [];
    const consequence = ` as workload "${reservation.workloadId}". Another needs its own placement.`;
    throw conflict(reservation, consequence);
  }
  const late = status === 'EXPIRED';
  return [
    {
      type: 'reservation.confirmed',
      reservationId: reservation.id,
      workloadId,
      confirmedAt: scene.now,
      expiresAt: scene.now + scene.policy.reservations.startTimeoutSeconds * 1000,
      overbooked: late && wouldOverbook(scene, reservation, workloadId),
      ...(late && { revived: reservation }),
    },
  ];
}

export function extend(
  { now }: Scene,
  reservation: Reservation,
  ttlSeconds: number,
): LedgerEvent[] {
  if (!isActive(reservation)) {
    throw conflict(reservation, '; only one that is HELD or CONFIRMED can be extended.');
  }
  const expiresAt = now + ttlSeconds * 1000;
  // A heartbeat meant for the hold must not cut short the longer wait for the workload to start.
  const shortensStart =
    reservation.status === 'CONFIRMED' && expiresAt <= (reservation.expiresAt ?? Infinity);
  if (shortensStart) return [];
  return [{ type: 'reservation.extended', reservationId: reservation.id, expiresAt }];
}

export function release(
  { policy, now }: Scene,
  reservation: Reservation,
  { reason, nodeFault }: { reason: string | null; nodeFault: boolean },
): LedgerEvent[] {
  if (reservation.status === 'RELEASED') return [];
  if (reservation.status === 'SETTLED') {
    throw conflict(reservation, ': its workload runs, and frees its room by being deleted.');
  }
  const events: LedgerEvent[] = [
    { type: 'reservation.released', reservationId: reservation.id, reason, nodeFault },
  ];
  if (nodeFault && policy.nodeCooldownSeconds > 0) {
    events.push({
      type: 'cooldown.started',
      nodeId: reservation.nodeId,
      reason: reason ?? 'A workload could not be created on it',
      until: now + policy.nodeCooldownSeconds * 1000,
    });
  }
  return events;
}

/** The node's position. */
export function requireNode(
  { state }: Pick<Scene, 'state'>,
  nodeId: string,
  field = 'nodeId',
): number {
  const node = state.index.nodePosition(nodeId);
  if (node !== undefined) return node;
  const message = `${field}: the cluster has no node "${nodeId}"; use one of its node ids`;
  throw new BerthError('NOT_FOUND', message, field);
}

export function cordon(scene: Scene, nodeId: string, reason: string | null): LedgerEvent[] {
  requireNode(scene, nodeId);
  const { cordons } = scene.state.ledger;
  if (cordons.has(nodeId) && (reason === null || reason === cordons.get(nodeId))) return [];
  return [{ type: 'node.cordoned', nodeId, reason }];
}

export function uncordon(scene: Scene, nodeId: string): LedgerEvent[] {
  if (scene.state.ledger.cordons.has(nodeId)) return [{ type: 'node.uncordoned', nodeId }];
  requireNode(scene, nodeId);
  return [];
}
