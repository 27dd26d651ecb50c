// Runs a third party's strategies and filters. They are synchronous, so it reads and writes blocking.
import { Console } from 'node:console';
import { readSync, writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import { deserialize } from 'node:v8';
import { workerData } from 'node:worker_threads';
import {
  messageOf,
  type ClusterView,
  type Loads,
  type Plugin,
  type Snapshot,
  type WhatIf,
} from '@berth/sdk';
import { loadPlugin } from '../load-plugin.js';
import {
  CHANNEL_FD,
  frame,
  HEADER_BYTES,
  type Call,
  type FromPlugin,
  type Launch,
  type WhatIfReply,
} from './protocol.js';

function readExactly(length: number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(CHANNEL_FD, buffer, filled, length - filled, null);
    if (count === 0) process.exit();
    filled += count;
  }
  return buffer;
}

function receive<Message>(): Message {
  return deserialize(readExactly(readExactly(HEADER_BYTES).readUInt32BE())) as Message;
}

function write(fd: number, bytes: Buffer): void {
  for (let sent = 0; sent < bytes.length;) sent += writeSync(fd, bytes, sent);
}

const send = (message: FromPlugin) => write(CHANNEL_FD, frame(message));

/** A snapshot serves many calls, and a plugin that changed it would no longer replay. */
function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

const snapshots = new Map<number, Snapshot>();

/** In place, since a plugin holds on to the columns across changes. */
function refresh(columns: object | undefined, fresh: object | undefined): void {
  for (const [name, values] of Object.entries(fresh ?? {}))
    (columns as Record<string, Float64Array>)[name]!.set(values as Float64Array);
}

function viewFor(
  { now, nodes, snapshotId, snapshot, evictedId }: NonNullable<Call['view']>,
  request: unknown,
  isOpen: () => boolean,
): ClusterView {
  if (evictedId !== undefined) snapshots.delete(evictedId);
  if (snapshot) snapshots.set(snapshotId, deepFreeze(deserialize(snapshot) as Snapshot));
  const loads = (request as { loads?: Loads } | undefined)?.loads;
  const remote = (whatIf: keyof WhatIf) => (argument?: unknown) => {
    if (!isOpen()) throw new Error('whatIf cannot be used once its plugin has returned');
    send({ whatIf, argument });
    const reply = receive<WhatIfReply>();
    if ('thrown' in reply) throw new Error(reply.thrown);
    refresh(nodes, reply.nodes);
    refresh(loads, reply.loads);
    return reply.value;
  };
  const whatIf = {
    fits: remote('fits'),
    targets: remote('targets'),
    nodeOf: remote('nodeOf'),
    apply: remote('apply'),
    undo: remote('undo'),
  } as WhatIf;
  return { now, nodes, whatIf, snapshot: snapshots.get(snapshotId)! };
}

function run(
  plugin: Plugin,
  { role, name, method, options, request, view: given }: Call,
): FromPlugin {
  const extension = (role === 'filter' ? plugin.filters : plugin.strategies)?.find(
    (entry) => entry.name === name,
  );
  const work = (
    extension as unknown as
      Record<string, ((...args: unknown[]) => unknown) | undefined> | undefined
  )?.[method];
  let isOpen = true;
  const view = given && viewFor(given, request, () => isOpen);
  const args = [...[view, request].filter((input) => input !== undefined), options];
  if (!work) return { problem: `has no method ${method}` };
  send({ begun: true });
  try {
    const answer = work.apply(extension, args);
    if (!(answer instanceof Promise)) return { answer };
    answer.catch(() => {});
    return { problem: 'returned a promise; it must be synchronous' };
  } catch (error) {
    return { problem: `threw: ${messageOf(error)}` };
  } finally {
    isOpen = false;
  }
}

// A thread's own console needs its event loop, which this one never gets back to.
const output = new Writable({
  write(chunk: Buffer, _, done) {
    try {
      write(1, chunk);
    } catch {
      // A full or closed pipe costs the plugin its log line, not its answer.
    }
    done();
  },
});
globalThis.console = new Console(output);

const { specifier, folder, version } = workerData as Launch;
const loaded = await loadPlugin(specifier, folder).then(
  (plugin) =>
    plugin.version === version
      ? plugin
      : `is now ${plugin.version} on disk; reload or restart Berth`,
  (error: unknown) => `could not be started: ${messageOf(error)}`,
);

for (;;) {
  const call = receive<Call>();
  // Only a new process would find the plugin mended.
  const outcome = typeof loaded === 'string' ? { problem: loaded, fatal: true } : run(loaded, call);
  try {
    send(outcome);
  } catch (error) {
    send({ problem: `gave an answer that is not plain data: ${messageOf(error)}` });
  }
}
