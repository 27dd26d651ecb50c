import type { ListenOptions } from '@berth/connector-kit/test-server';
import type { Account, Credentials } from './account.js';
import { holds, type Acl } from './acl.js';
import type { TestCluster, TestGuest, TestNode } from './cluster.js';
import { typeOf, type GuestType } from './guests.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';
import type { Row, Context } from './rows.js';
import type { Tasks } from './tasks.js';
import type { Timeline } from './timeline.js';

export interface TestServerOptions extends Partial<Credentials>, ListenOptions {
  /** Default: the demo cluster. */
  readonly cluster?: TestCluster;
  /** Rows of `/cluster/resources` to serve instead. */
  readonly resources?: readonly Row[];
  /** Default 9. */
  readonly version?: 8 | 9;
  /** Default: an auditor on `/` who may also migrate, and move disks. */
  readonly acl?: Acl;
  /** Makes a password login owe a second factor. */
  readonly secondFactor?: boolean;
  /** Default 3000. */
  readonly unauthorizedDelayMs?: number;
  readonly numbersAsStrings?: boolean;
  /** How many requests are served at once, while the rest queue. Default: no limit. */
  readonly workers?: number;
  /** How long a move of a guest or a disk takes. Default 1500. */
  readonly migrationMs?: number;
  /** How long creating or cloning a VM takes. Default 0. */
  readonly creationMs?: number;
  /** How long a node goes on answering once it has been told to reboot. Default 200. */
  readonly shutdownMs?: number;
  /** How long HA takes to act on a request, and to notice a move's end. Default 500. */
  readonly haRoundMs?: number;
  /** How far the cluster's clock is ahead of this process's. Default 0. */
  readonly clockSkewMs?: number;
}

export interface TestMigration {
  readonly vmid: number;
  readonly from: string;
  readonly to: string;
  /** Its task has ended, well or badly. */
  done: boolean;
}

/** A node at the moment at which it went down. */
export interface TestReboot {
  readonly node: string;
  /** The guests that were on it. */
  readonly vmids: readonly number[];
  readonly runningVmids: readonly number[];
  readonly othersDown: readonly string[];
  readonly keptQuorum: boolean;
}

export interface TestDiskMove {
  readonly vmid: number;
  /** Such as `scsi0`. */
  readonly disk: string;
  /** Storages. */
  readonly from: string;
  readonly to: string;
  /** Its task has ended, well or badly. */
  done: boolean;
}

/** Everything that a call can see or change. */
export interface Backend extends Context, Omit<TestServerOptions, keyof Context> {
  readonly account: Account;
  readonly acl: Acl;
  readonly timeline: Timeline;
  readonly tasks: Tasks;
  readonly migrations: TestMigration[];
  readonly reboots: TestReboot[];
  readonly diskMoves: TestDiskMove[];
}

export function demand({ acl }: Backend, path: string, privilege: string): void {
  if (holds(acl, path, privilege)) return;
  throw new Refusal(403, `Permission check failed (${path}, ${privilege})`);
}

export function demandQuorum({ cluster }: Backend): void {
  if (cluster.quorate === false) throw new Refusal(500, 'cluster not ready - no quorum?');
}

export function nodeNamed(name: string | undefined, { cluster }: Backend): TestNode {
  const node = cluster.nodes.find((each) => each.name === name);
  if (!node) throw new Refusal(500, `no such cluster node '${name}'`);
  return node;
}

export function forwardTo(name: string | undefined, backend: Backend): TestNode {
  const node = nodeNamed(name, backend);
  if (node.unreachable || node.status === 'offline') throw new Refusal(595, 'No route to host');
  return node;
}

/** The guest that a path names, which must be on the node that it names. */
export function guestAt(type: GuestType, { node, vmid }: Values, backend: Backend): TestGuest {
  forwardTo(node, backend);
  const guest = backend.cluster.guests.find((each) => String(each.vmid) === vmid);
  if (guest && guest.node === node && typeOf(guest) === type) return guest;
  const file = `nodes/${node}/${type === 'qemu' ? 'qemu-server' : 'lxc'}/${vmid}.conf`;
  throw new Refusal(500, `Configuration file '${file}' does not exist`);
}
