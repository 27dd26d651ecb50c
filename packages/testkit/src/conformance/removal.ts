// The suite for drainers and terminators. It removes a node, so it is for test servers only.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, parseInventory, type Connection, type Connector } from '@berth/sdk';
import type { ConnectorSettings } from './connector.js';
import { differenceOf } from './difference.js';
import { parseOptions } from './options.js';
import { Probe, READ_LIMIT_MS } from './probe.js';
import { resultOf, skipped, type CheckResult } from './result.js';

const MAX_LOOKS = 100;
const PAUSE_MS = 100;

export interface RemovalSettings extends Pick<ConnectorSettings, 'options' | 'context'> {
  /** A ready node that can go. It is drained, and deleted if the connector has a terminator. */
  readonly nodeId: string;
  /** Lets the backend get on between two looks. By default the suite only waits. */
  readonly advance?: () => unknown;
}

interface Check {
  readonly name: string;
  readonly fix: string;
  /** Throws if the connector fails it. */
  run(): Promise<void>;
}

function demand(holds: unknown, problem: string): asserts holds {
  if (!holds) throw new Error(problem);
}

function demandNoRefusal(method: string, answer: { readonly refused: string } | undefined): void {
  demand(!answer, `${method} refused: ${answer?.refused}`);
}

/** Each call gets a new connection, as after a crash and on another replica. */
class Trial {
  readonly #order;
  readonly #termination;
  #ticket = '';

  constructor(
    private readonly probe: Probe,
    private readonly settings: RemovalSettings,
  ) {
    const { nodeId } = settings;
    this.#order = { nodeId, decisionId: 'conformance', wasCordoned: false, requireFit: true };
    this.#termination = { nodeId, decisionId: 'conformance', aheadIds: [] };
  }

  async call<Answer>(
    use: (connection: Connection, signal: AbortSignal) => Answer | Promise<Answer>,
  ): Promise<Answer> {
    const connected = await this.probe.connect();
    demand(connected.state === 'returned', 'connect failed. Run checkConnector to see why.');
    return use(connected.value, AbortSignal.timeout(READ_LIMIT_MS));
  }

  drainChecks(): Check[] {
    const order = this.#order;
    const twice = async (method: 'cordon' | 'drain') => {
      for (const _ of [1, 2])
        demandNoRefusal(
          method,
          await this.call(({ drainer }, signal) => drainer![method](order, signal)),
        );
    };
    const progress = () => this.call(({ drainer }, signal) => drainer!.progress(order, signal));
    const restore = () => this.call(({ drainer }, signal) => drainer!.restore(order, signal));
    const status = async () => (await this.#fleet()).statuses[order.nodeId];
    return [
      {
        name: 'cordon repeatable',
        fix: 'Read the node first, and accept a cordon that this decision has set.',
        run: async () => {
          await twice('cordon');
          demand((await status()) === 'cordoned', 'A read does not show the node as cordoned.');
          const { state } = await progress();
          demand(state === 'absent', `Before the drain, progress says ${state}, not absent.`);
        },
      },
      {
        name: 'node given back',
        fix: 'Lift the cordon in restore, and do nothing if that has been done.',
        run: async () => {
          await restore();
          await restore();
          demand(
            (await status()) === 'ready',
            'After restore, a read does not show the node as ready.',
          );
        },
      },
      {
        name: 'drain repeatable',
        fix: "Keep the drain's state in the backend, tagged with the decision's id.",
        run: async () => {
          await twice('cordon');
          await twice('drain');
          await this.#until('drained', progress, ['draining']);
        },
      },
    ];
  }

  terminationChecks(): Check[] {
    const order = this.#termination;
    const send = (expiresAt = Date.now() + READ_LIMIT_MS) =>
      this.call(({ terminator }, signal) =>
        terminator!.send({ ...order, expiresAt }, this.#ticket, signal),
      );
    const progress = () =>
      this.call(({ terminator }, signal) => terminator!.progress(order, this.#ticket, signal));
    return [
      {
        name: 'nothing deleted unasked',
        fix: 'Change the backend only in send, and only before the order expires.',
        run: async () => {
          const before = await this.#fleet();
          const obstacle = await this.call(({ terminator }, signal) =>
            terminator!.obstacle(order, signal),
          );
          demand(obstacle === undefined, `obstacle says: ${obstacle}`);
          const prepared = await this.call(({ terminator }, signal) =>
            terminator!.prepare(order, signal),
          );
          if ('refused' in prepared) return demandNoRefusal('prepare', prepared);
          this.#ticket = prepared.ticket;
          await send(Date.now() - 1).catch(() => undefined);
          await this.settings.advance?.();
          const difference = differenceOf(before, await this.#fleet());
          demand(!difference, `After prepare and an expired send, a read differs: ${difference}.`);
          const { state } = await progress();
          demand(state === 'absent', `After an expired send, progress says ${state}, not absent.`);
        },
      },
      {
        name: 'exactly one node deleted',
        fix: "Put the machine's id in the ticket, and look in send whether the backend has the request already.",
        run: async () => {
          const before = await this.#fleet();
          demandNoRefusal('send', await send());
          demandNoRefusal('A second send', await send());
          await this.#until('deleted', progress, ['requested', 'deleting']);
          await send();
          await this.settings.advance?.();
          const { statuses, target } = await this.#fleet();
          const { [order.nodeId]: own = 'offline', ...others } = statuses;
          demand(own === 'offline', `After deleted, a read shows the node as ${own}.`);
          const { [order.nodeId]: _, ...expected } = before.statuses;
          const difference = differenceOf(expected, others);
          demand(!difference, `Another node has changed: ${difference}.`);
          demand(
            target === Math.max(0, before.target - 1),
            `The flavors' targetNodes went from ${before.target} to ${target}.`,
          );
        },
      },
    ];
  }

  async #fleet() {
    const { inventory } = await this.call((connection, signal) => connection.read!(signal));
    const { nodes, pools } = parseInventory(inventory);
    const flavors = pools.flatMap((pool) => pool.flavors);
    return {
      statuses: Object.fromEntries(nodes.map(({ id, status }) => [id, status])),
      target: flavors.reduce((total, { targetNodes = 0 }) => total + targetNodes, 0),
    };
  }

  async #until(wanted: string, look: () => Promise<{ state: string }>, meanwhile: string[]) {
    for (let looks = 1; ; looks++) {
      const progress = await look();
      if (progress.state === wanted) return;
      const goesOn = meanwhile.includes(progress.state) && looks < MAX_LOOKS;
      demand(goesOn, `progress gave ${JSON.stringify(progress)}, where ${wanted} was due.`);
      await this.settings.advance?.();
      await sleep(PAUSE_MS);
    }
  }
}

/** Takes a node through a removal, and repeats each call as Berth may. It stops at the first failure. */
export async function checkRemoval(
  connector: Connector,
  settings: RemovalSettings,
): Promise<CheckResult[]> {
  const subject = `connector "${connector.name}"`;
  const probe = new Probe(connector, parseOptions(connector, settings.options), settings.context);
  const trial = new Trial(probe, settings);
  const results: CheckResult[] = [];
  try {
    const { drainer, terminator } = await trial.call((connection) => connection);
    if (!drainer) return [skipped(subject, 'removal', 'With these options it has no drainer.')];
    for (const check of [
      ...trial.drainChecks(),
      ...(terminator ? trial.terminationChecks() : []),
    ]) {
      const fault = await check.run().then(
        () => undefined,
        (error: unknown) => ({ problem: messageOf(error), fix: check.fix }),
      );
      results.push(resultOf(subject, check.name, fault));
      if (fault) break;
    }
    return results;
  } finally {
    await probe.close(READ_LIMIT_MS);
  }
}
