import { eachWithin, withDeadline } from '@berth/connector-kit';
import { ConnectorError, type z } from '@berth/sdk';
import type { Call, Connection } from './connection.js';

/** Calls to one URL for one piece of work, such as a poll. They all end with its signal. */
export class ApiClient {
  constructor(
    readonly connection: Connection,
    readonly signal: AbortSignal,
  ) {}

  async get<Data>(path: string, schema: z.ZodType<Data>, parameters?: Call['parameters']) {
    const data = await this.connection.send({ method: 'GET', path, parameters }, this.signal);
    const reply = schema.safeParse(data);
    if (reply.success) return reply.data;
    const place = this.quote(['data', ...reply.error.issues[0]!.path].join('.'));
    throw new ConnectorError(`GET ${path} answered with something unexpected at ${place}`);
  }

  /** Gives `work` a client whose calls also end after `ms`. */
  within<Result>(ms: number, work: (client: ApiClient) => Promise<Result>): Promise<Result> {
    return withDeadline(ms, this.signal, (signal) => work(new ApiClient(this.connection, signal)));
  }

  /** Works through as many items as the round's time allows. */
  each<Item>(
    round: { readonly ms: number; readonly parallel: number },
    items: Iterable<Item>,
    work: (client: ApiClient, item: Item) => Promise<void>,
  ): Promise<void> {
    return eachWithin(round, items, this.signal, (item, signal) =>
      work(new ApiClient(this.connection, signal), item),
    );
  }

  /** Turns a time by Berth's clock into the cluster's. It may come out a second early. */
  clusterTime(time: number): number {
    return time + this.connection.http.clockAheadMs;
  }

  /** Makes text from a reply safe to show. */
  quote(text: string): string {
    return this.connection.http.quote(text);
  }
}
