import { once } from 'node:events';
import {
  connect,
  createServer,
  type AddressInfo,
  type NetConnectOpts,
  type Socket,
} from 'node:net';

/** One connection through the proxy. */
export interface Link {
  cut(): void;
  /** Keeps the replies back, from the present one on, until the function that it returns is called. */
  hold(): () => void;
}

/** A TCP proxy on loopback that can cut its connections, hold one, or swallow everything. */
export class Proxy {
  /** Sees each chunk from upstream, with its link, before it is passed on. */
  onReply?: (chunk: Buffer, link: Link) => void;
  port = 0;
  #links = new Set<Link>();
  #isBlackHole = false;
  #server = createServer({ noDelay: true }, (near) => this.#link(near));

  constructor(private readonly upstream: () => NetConnectOpts) {}

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = (this.#server.address() as AddressInfo).port;
  }

  cutAll() {
    for (const link of this.#links) link.cut();
  }

  /** Nothing gets through, not even a close. The function that it returns resets what is left. */
  blackHole() {
    this.#isBlackHole = true;
    return () => {
      this.#isBlackHole = false;
      this.cutAll();
    };
  }

  close() {
    this.cutAll();
    this.#server.close();
  }

  #link(near: Socket) {
    const far = connect({ ...this.upstream(), noDelay: true });
    const link: Link = {
      cut: () => {
        this.#links.delete(link);
        near.destroy();
        far.destroy();
      },
      hold: () => {
        near.cork();
        return () => near.uncork();
      },
    };
    this.#links.add(link);
    near.on('data', (chunk) => this.#isBlackHole || far.write(chunk));
    far.on('data', (chunk) => {
      this.onReply?.(chunk, link);
      if (!this.#isBlackHole && !near.destroyed) near.write(chunk);
    });
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ] as const) {
      socket.on('error', () => {});
      socket.on('close', () => {
        if (this.#isBlackHole) return;
        if (other.destroyed) this.#links.delete(link);
        else other.destroySoon();
      });
    }
  }
}
