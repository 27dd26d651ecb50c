import type { Account } from './account.js';
import { holds, type Acl } from './acl.js';
import type { TestGuest, TestNode } from './cluster.js';
import { typeOf, type GuestType } from './guests.js';
import type { HaManager } from './ha-manager.js';
import type { Moves } from './moves.js';
import type { Values } from './parameters.js';
import { Refusal } from './reply.js';
import type { Row, Context } from './rows.js';
import type { Tasks } from './tasks.js';
import type { Timeline } from './timeline.js';

/** Everything that a call can see or change. */
export interface Backend extends Context {
  readonly account: Account;
  readonly acl: Acl;
  readonly timeline: Timeline;
  readonly tasks: Tasks;
  readonly moves: Moves;
  readonly ha: HaManager;
  readonly resources?: readonly Row[];
  readonly numbersAsStrings?: boolean;
  readonly creationMs?: number;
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
