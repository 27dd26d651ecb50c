import { spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { messageOf, type ClusterView, type Snapshot } from '@berth/sdk';
import { pluginEnvironment } from './plugin-environment.js';
import {
  CHANNEL_FD,
  frame,
  HEADER_BYTES,
  OUT_OF_MEMORY_SIGNAL,
  type Call,
  type FromPlugin,
  type Launch,
  type Outcome,
} from './protocol.js';
import { serveWhatIf } from './remote-what-if.js';

/** By way of `dist`, so that it is also found when the caller runs from source. */
const WATCHDOG = fileURLToPath(new URL('../../dist/containment/watchdog.js', import.meta.url));
/** To start, and to take in a snapshot. Neither counts against the plugin's deadline. */
const SET_UP_SECONDS = 20;
const KEPT_SNAPSHOTS = 4;
const MAX_MESSAGE_MIB = 64;

/** The time that one decision's plugins have left. */
export interface Allowance {
  readonly seconds: number;
  spentMs: number;
}

const snapshotIds = new WeakMap<Snapshot, number>();
let snapshotCount = 0;

function idOf(snapshot: Snapshot): number {
  if (!snapshotIds.has(snapshot)) snapshotIds.set(snapshot, ++snapshotCount);
  return snapshotIds.get(snapshot)!;
}

/** One process of a plugin. It takes one call at a time, and its `whatIf` is answered from here. */
export class PluginProcess {
  isAlive = true;
  readonly #child: ChildProcess;
  readonly #channel: Socket;
  /** The ids of those that it holds, the least recently used first. */
  readonly #snapshots = new Set<number>();
  #chunks: Buffer[] = [];
  #buffered = 0;
  #listener: (message: FromPlugin) => void = () => {};

  /** Throws when the system has no process or no file descriptor to give. */
  constructor(launch: Launch) {
    // Its stdin tells it when Berth has gone. What it prints goes to Berth's log, and V8's dying words nowhere.
    this.#child = spawn(process.execPath, [WATCHDOG, JSON.stringify(launch)], {
      stdio: ['pipe', 2, 'ignore', 'pipe'],
      env: pluginEnvironment(process.env, launch.withheld),
    });
    if (!this.#child.stdio) {
      // The event follows, and unheard it would end Berth.
      this.#child.on('error', () => {});
      throw new Error('too many files are open (EMFILE or ENFILE); raise the limit');
    }
    this.#channel = this.#child.stdio[CHANNEL_FD] as Socket;
    const died = (problem: string) => {
      this.kill();
      this.#listener({ problem, fatal: true });
    };
    this.#child.on('error', (error) => died(`could not be started: ${error.message}`));
    this.#child.on('exit', (_, signal) => {
      const forMemory =
        signal === OUT_OF_MEMORY_SIGNAL || signal === 'SIGABRT' || signal === 'SIGTRAP';
      died(
        forMemory
          ? `ran out of memory; its limit is ${launch.memoryMiB} MiB`
          : 'ended its thread without an answer',
      );
    });
    this.#channel.on('error', () => {});
    this.#channel.on('data', (chunk: Buffer) => {
      try {
        this.#take(chunk);
      } catch (error) {
        died(`gave an answer that cannot be read: ${messageOf(error)}`);
      }
    });
    // A call's timer keeps Berth running for as long as it is needed.
    for (const handle of [this.#child, this.#channel, this.#child.stdin as Socket]) handle.unref();
  }

  call(
    call: Omit<Call, 'view'>,
    view: ClusterView | undefined,
    allowance: Allowance,
  ): Promise<Outcome> {
    return new Promise((resolve) => {
      let begunAt: number | undefined;
      const end = (outcome: Outcome) => {
        clearTimeout(timer);
        allowance.spentMs += performance.now() - (begunAt ?? performance.now());
        this.#listener = () => {};
        if ('fatal' in outcome && outcome.fatal) this.kill();
        resolve(outcome);
      };
      const killAfter = (ms: number, problem: string) =>
        // A turn later, so that an answer which came while Berth itself was busy still counts.
        setTimeout(
          () => setImmediate(() => this.#listener === listener && end({ problem, fatal: true })),
          ms,
        );
      const listener = (message: FromPlugin) => {
        if ('whatIf' in message)
          this.#channel.write(frame(serveWhatIf(view!, call.request, message)));
        else if (!('begun' in message)) end(message);
        else {
          clearTimeout(timer);
          begunAt = performance.now();
          timer = killAfter(
            Math.max(0, allowance.seconds * 1000 - allowance.spentMs),
            `did not answer within ${allowance.seconds} s`,
          );
        }
      };

      let timer = killAfter(SET_UP_SECONDS * 1000, `did not start within ${SET_UP_SECONDS} s`);
      this.#listener = listener;
      try {
        this.#channel.write(
          frame({
            ...call,
            view: view && { now: view.now, nodes: view.nodes, ...this.#share(view.snapshot) },
          }),
        );
      } catch (error) {
        // It has not got the snapshot that it is now thought to hold.
        this.kill();
        end({ problem: `has options that are not plain data: ${messageOf(error)}` });
      }
    });
  }

  kill(): void {
    this.isAlive = false;
    this.#child.kill('SIGKILL');
    this.#channel.destroy();
    this.#child.stdin?.destroy();
  }

  #share(snapshot: Snapshot) {
    const snapshotId = idOf(snapshot);
    const isKnown = this.#snapshots.delete(snapshotId);
    this.#snapshots.add(snapshotId);
    if (isKnown) return { snapshotId };
    const [evictedId] = this.#snapshots.size > KEPT_SNAPSHOTS ? this.#snapshots : [];
    if (evictedId !== undefined) this.#snapshots.delete(evictedId);
    return { snapshotId, evictedId, snapshot: serialize(snapshot) };
  }

  #take(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    while (this.#buffered >= HEADER_BYTES) {
      const length = Buffer.concat(this.#chunks, HEADER_BYTES).readUInt32BE();
      if (length > MAX_MESSAGE_MIB * 2 ** 20)
        throw new Error(`it is larger than ${MAX_MESSAGE_MIB} MiB`);
      if (this.#buffered < HEADER_BYTES + length) return;
      const all = Buffer.concat(this.#chunks);
      this.#chunks = [all.subarray(HEADER_BYTES + length)];
      this.#buffered -= HEADER_BYTES + length;
      this.#listener(deserialize(all.subarray(HEADER_BYTES, HEADER_BYTES + length)) as FromPlugin);
    }
  }
}
