import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, type Connection, type Connector, type ConnectorContext } from '@berth/sdk';

/** As long as the server gives a read. */
export const READ_LIMIT_MS = 45_000;

const DEFAULT_CONTEXT: ConnectorContext = {
  clusterId: 'conformance',
  resolvePath: (path) => resolve(path),
  readDocument: async (path) => JSON.parse(await readFile(path, 'utf8')) as unknown,
};

export type Ending<Value> =
  | { readonly state: 'returned'; readonly value: Value }
  | { readonly state: 'threw'; readonly message: string }
  | { readonly state: 'hung' };

/** Calls a connector with a time limit, and keeps all that it gives out. */
export class Probe {
  readonly outputs: [what: string, output: unknown][] = [];
  readonly #connections: Connection[] = [];

  constructor(
    private readonly connector: Connector,
    private readonly options: unknown,
    private readonly context: Partial<ConnectorContext> = {},
  ) {}

  connect(): Promise<Ending<Connection>> {
    return this.attempt('connect', async () => {
      const context = { ...DEFAULT_CONTEXT, ...this.context };
      const connection = await this.connector.connect(this.options, context);
      if (typeof connection !== 'object' || !connection) throw new Error('it returned no object');
      this.#connections.push(connection);
      return connection;
    });
  }

  async attempt<Value>(
    method: string,
    call: () => Value | Promise<Value>,
    limitMs = READ_LIMIT_MS,
  ): Promise<Ending<Value>> {
    let timer: NodeJS.Timeout | undefined;
    const hung = new Promise<Ending<Value>>((settle) => {
      timer = setTimeout(settle, limitMs, { state: 'hung' });
    });
    const run = async (): Promise<Ending<Value>> => {
      try {
        const value = await call();
        if (method !== 'connect') this.outputs.push([`what ${method} returns`, value]);
        return { state: 'returned', value };
      } catch (error) {
        this.outputs.push([`an error from ${method}`, messageOf(error)]);
        return { state: 'threw', message: messageOf(error) };
      }
    };
    return Promise.race([run(), hung]).finally(() => clearTimeout(timer));
  }

  async close(limitMs: number): Promise<void> {
    for (const connection of this.#connections)
      await this.attempt('close', () => connection.close?.(), limitMs);
  }
}
