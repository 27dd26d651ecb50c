// The suite for connectors. It only reads: no migrator, drainer or scaler is called.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  messageOf,
  parseInventory,
  type Connection,
  type Connector,
  type ConnectorContext,
  type Snapshot,
} from '@berth/sdk';
import { differenceOf } from './difference.js';
import { watchingCalls } from './network.js';
import { OPTIONS_CHECK, optionsFault, parseOptions, refusalOf } from './options.js';
import { Probe, READ_LIMIT_MS, type Ending } from './probe.js';
import { resultOf, skipped, type CheckResult, type Fault, type Settings } from './result.js';
import { blank, credentialsIn, leakIn } from './secrets.js';

/** For a call that `connect` starts and does not wait for. */
const LINGER_MS = 25;

const READING_CHECKS = ['valid inventory', 'stable between reads', 'abort honoured'] as const;

export interface ConnectorSettings extends Settings {
  /** By default, paths are relative to the working folder, and documents are JSON. */
  readonly context?: Partial<ConnectorContext>;
  /** How soon an aborted read has to end. Default 2,000. */
  readonly abortLimitMs?: number;
}

const whyNot = (ending: Ending<unknown>) =>
  ending.state === 'threw'
    ? `threw: ${ending.message}`
    : `did not end within ${READ_LIMIT_MS / 1000} s`;

async function connectQuietly(probe: Probe): Promise<{ connection?: Connection; fault?: Fault }> {
  let calls = 0;
  const connect = () => probe.connect().finally(() => sleep(LINGER_MS));
  const ending = await watchingCalls(connect, () => calls++);
  const fix =
    'Return the connection at once, and log in on the first read: a backend that is down must not keep Berth from starting.';
  if (ending.state !== 'returned')
    return { fault: { problem: `connect ${whyNot(ending)}`, fix: `Check the options. ${fix}` } };
  const problem = 'connect sent a request, opened a socket or started a process.';
  return { connection: ending.value, fault: calls > 0 ? { problem, fix } : undefined };
}

async function readSnapshot(probe: Probe, connection: Connection): Promise<Snapshot | Fault> {
  const ending = await probe.attempt('read', () =>
    connection.read!(AbortSignal.timeout(READ_LIMIT_MS)),
  );
  if (ending.state !== 'returned') {
    return {
      problem: `read ${whyNot(ending)}`,
      fix: 'Give options that reach a working backend or test server.',
    };
  }
  try {
    return parseInventory(ending.value?.inventory, 'inventory');
  } catch (error) {
    return {
      problem: `Berth would refuse what read returned. ${messageOf(error)}`,
      fix: 'Return { inventory } in the format of docs/reference/inventory.md, with null for an unknown figure.',
    };
  }
}

/** By id, and without measured use, which moves by itself. */
function steadyPartOf(snapshot: Snapshot): unknown {
  const byId = (items: readonly { id: string }[]) =>
    Object.fromEntries(items.map((item) => [item.id, item]));
  const keyed = { ...snapshot, nodes: byId(snapshot.nodes), workloads: byId(snapshot.workloads) };
  const isUse = (key: string) => /^used(CpuCores|MemoryMiB|GiB)$/.test(key);
  return JSON.parse(
    JSON.stringify(keyed, (key, value: unknown) => (isUse(key) ? undefined : value)),
  );
}

function instability(first: Snapshot, second: Snapshot | Fault): Fault | undefined {
  if ('problem' in second) return { ...second, problem: `The second time, ${second.problem}` };
  const difference = differenceOf(steadyPartOf(first), steadyPartOf(second));
  if (!difference) return undefined;
  return {
    problem: `Two reads in a row differ: ${difference}.`,
    fix: 'Take ids from the backend, leave times and counters out of labels, and test on a cluster at rest.',
  };
}

/** Aborts a read before it starts, and another as its first call goes out. One that calls nothing may finish. */
async function deafness(probe: Probe, limitMs: number): Promise<Fault | undefined> {
  for (const moment of ['before it began', 'during its first call']) {
    const controller = new AbortController();
    if (moment === 'before it began') controller.abort();
    let hasCalled = false;
    const connected = await probe.connect();
    if (connected.state !== 'returned') {
      return {
        problem: `A second connect ${whyNot(connected)}`,
        fix: 'Keep state in the connection: Berth makes one per cluster.',
      };
    }
    const read = () => connected.value.read!(controller.signal);
    const ending = await watchingCalls(
      () => probe.attempt('read', read, limitMs),
      () => {
        hasCalled = true;
        queueMicrotask(() => controller.abort());
      },
    );
    if (!controller.signal.aborted || ending.state === 'threw') continue;
    if (ending.state === 'returned' && !hasCalled) continue;
    const outcome =
      ending.state === 'hung'
        ? `had not ended after ${limitMs} ms`
        : 'went on, and returned an inventory';
    return {
      problem: `A read that was aborted ${moment} ${outcome}.`,
      fix: 'Pass the signal to every request and wait, as in fetch(url, { signal }), and let the error through.',
    };
  }
  return undefined;
}

/** Runs the conformance suite against the backend that the options name. */
export async function checkConnector(
  connector: Connector,
  settings: ConnectorSettings = {},
): Promise<CheckResult[]> {
  const subject = `connector "${connector.name}"`;
  const results = [resultOf(subject, OPTIONS_CHECK, optionsFault(connector))];
  const refusal = refusalOf(connector, settings.options);
  if (refusal) return [...results, resultOf(subject, 'options accepted', refusal)];

  const { context, onStep, abortLimitMs = 2000 } = settings;
  const options = parseOptions(connector, settings.options);
  const credentials = credentialsIn(options);
  const probe = new Probe(connector, options, context);
  let connection: Connection | undefined;

  async function check(name: string, run: () => Promise<Fault | undefined>): Promise<void> {
    onStep?.({ subject, check: name });
    const fault = await run();
    results.push(
      resultOf(subject, name, fault && { ...fault, problem: blank(fault.problem, credentials) }),
    );
  }

  await check('connect makes no call', async () => {
    const connected = await connectQuietly(probe);
    connection = connected.connection;
    return connected.fault;
  });
  const [valid, stable, abort] = READING_CHECKS;
  if (connection?.read) {
    onStep?.({ subject, check: valid });
    const first = await readSnapshot(probe, connection);
    await check(valid, async () => ('problem' in first ? first : undefined));
    if ('problem' in first)
      results.push(skipped(subject, stable, 'There is no inventory to compare.'));
    else
      await check(stable, async () => instability(first, await readSnapshot(probe, connection!)));
    await check(abort, () => deafness(probe, abortLimitMs));
  } else {
    const reason = connection ? 'With these options it has no read.' : 'It did not connect.';
    results.push(...READING_CHECKS.map((name) => skipped(subject, name, reason)));
  }
  await check('secrets not leaked', async () => {
    await probe.attempt('check', () => connection?.check?.(AbortSignal.timeout(READ_LIMIT_MS)));
    await probe.attempt('policy', () => connector.policy?.(options));
    await probe.close(abortLimitMs);
    return leakIn(probe.outputs, credentials);
  });
  return results;
}
