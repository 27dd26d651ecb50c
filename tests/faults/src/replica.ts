import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, type WriteStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Postgres } from './postgres.js';
import { Proxy } from './proxy.js';

const BIN = fileURLToPath(new URL('../bin/berth.js', import.meta.resolve('@berth/cli')));
export const TOKEN = 'the-token-of-the-fault-suite';

/** A `berth serve` process, with a proxy to Postgres behind it and one for clients before it. */
export class Replica {
  /** What it printed that is no JSON, and each exit that nobody asked for. */
  mishaps: string[] = [];
  /** By cluster, when it last took up the polling. */
  pollsSince = new Map<string, number>();
  isServing = false;
  /** Resolves to the exit code of its latest process. */
  exited?: Promise<number | null>;
  readonly toPostgres: Proxy;
  readonly fromClients: Proxy;
  readonly #logFile: WriteStream;
  #child?: ChildProcess;
  #port = 0;

  constructor(
    readonly name: string,
    private readonly folder: string,
    /** The server that it reaches now. */
    private readonly postgres: () => Postgres,
  ) {
    this.toPostgres = new Proxy(() => ({ path: postgres().socketPath }));
    this.fromClients = new Proxy(() => ({ host: '127.0.0.1', port: this.#port }));
    this.#logFile = createWriteStream(join(folder, `${name}.log`));
  }

  get url() {
    return `http://127.0.0.1:${this.fromClients.port}`;
  }

  async open() {
    await Promise.all([this.toPostgres.listen(), this.fromClients.listen()]);
    await this.start();
  }

  async start() {
    const child = spawn(process.execPath, [BIN, 'serve', '--host', '127.0.0.1', '--port', '0'], {
      cwd: this.folder,
      env: {
        DATABASE_URL: this.postgres().urlThrough(this.toPostgres),
        BERTH_ADMIN_TOKEN: TOKEN,
        BERTH_CONFIG: 'berth.json',
        BERTH_DATA_DIR: this.folder,
      },
    });
    this.#child = child;
    createInterface(child.stderr).on('line', (line) => this.#hear(line));
    this.exited = once(child, 'close').then(([code, signal]) => {
      if (this.isServing) this.mishaps.push(`${this.name} ended by itself (${code ?? signal})`);
      return code;
    });
    const [banner] = await Promise.race([once(child.stdout, 'data'), this.exited.then(() => [''])]);
    this.#port = Number(/GraphQL +http:\S+:(\d+)\/graphql/.exec(String(banner))?.[1]);
    if (!this.#port) throw new Error(`${this.name} did not start: ${this.mishaps.join('\n')}`);
    this.isServing = true;
  }

  signal(name: NodeJS.Signals) {
    this.#child?.kill(name);
  }

  /** Resolves to its exit code. */
  end(signal: NodeJS.Signals) {
    this.isServing = false;
    this.#child?.kill(signal);
    return this.exited;
  }

  async close() {
    await this.end('SIGKILL');
    this.toPostgres.close();
    this.fromClients.close();
    this.#logFile.end();
  }

  #hear(line: string) {
    this.#logFile.write(`${line}\n`);
    try {
      const { msg, clusterId, time } = JSON.parse(line);
      if (msg === 'This replica polls the cluster') this.pollsSince.set(clusterId, time);
    } catch {
      this.mishaps.push(`${this.name} printed: ${line}`);
    }
  }
}
