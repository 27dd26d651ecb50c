import type { TestCluster, TestGuest } from './cluster.js';
import { isRunning, typeOf } from './guests.js';
import { bundleOf } from './ha-rules.js';
import type { Moves } from './moves.js';
import type { Timeline } from './timeline.js';

/** Acts on a request a round later, and notices the end of its move a round late too. */
export class HaManager {
  constructor(
    private readonly cluster: TestCluster,
    private readonly timeline: Timeline,
    private readonly moves: Moves,
    private readonly roundMs: number,
  ) {}

  request(guest: TestGuest, target: string): void {
    const dueAt = this.timeline.now() + this.roundMs;
    this.timeline.when(
      () => this.timeline.now() >= dueAt && this.cluster.haDisarmed !== 'freeze',
      () => this.#act(guest, target),
    );
  }

  #act(guest: TestGuest, target: string): void {
    const node = this.cluster.nodes.find(({ name }) => name === target);
    const isAvailable = node && node.status !== 'offline' && !node.maintenance;
    if (!isAvailable || guest.migrationFault === 'ha-drop') return;
    for (const member of bundleOf(guest, this.cluster)) {
      if (member.node !== target && member.hastate !== 'migrate') this.#move(member, target);
    }
  }

  /** HA stops a container itself, and starts it a round after it has settled. */
  #move(guest: TestGuest, target: string): void {
    const restarts = typeOf(guest) === 'lxc' && isRunning(guest);
    guest.hastate = 'migrate';
    if (restarts) guest.status = 'stopped';
    const request = { guest, target, owner: 'root@pam', withLocalDisks: true, restart: false };
    const task = this.moves.begin(request);
    const settle = () => {
      delete guest.hastate;
      if (!restarts) return;
      guest.hastate = 'started';
      this.timeline.after(this.roundMs, () => {
        if (this.moves.start(guest)) guest.hastate = 'error';
        else delete guest.hastate;
      });
    };
    this.timeline.when(
      () => task.end !== undefined,
      () => this.timeline.after(this.roundMs, settle),
    );
  }
}
