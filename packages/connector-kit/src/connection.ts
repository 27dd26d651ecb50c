import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { TLSSocket, type ConnectionOptions } from 'node:tls';
import { promisify } from 'node:util';
import { Agent, buildConnector, ProxyAgent, type Dispatcher } from 'undici';

/** Without `ca`, Node's own certificate authorities are trusted. */
export type TlsSettings = Pick<
  ConnectionOptions,
  'ca' | 'cert' | 'key' | 'servername' | 'rejectUnauthorized'
>;

interface DirectRoute {
  /** A function is called for each connection, so that renewed certificates are taken up. */
  readonly tls?: TlsSettings | (() => Promise<TlsSettings>);
  /** Judges the server's certificate in Node's place, before anything is sent. It throws to refuse. */
  readonly verify?: (socket: TLSSocket) => void;
  /** A Unix socket to connect to, whatever the URL's host. */
  readonly socketPath?: string;
}

/** How a server is reached. A `proxy` is an http, https or socks5 URL. */
export type Route = DirectRoute | { readonly proxy: string; readonly tls?: TlsSettings };

/** Throws unless the file holds PEM. TLS would ignore a malformed CA, and then blame the server. */
export async function readCertificate(path: string): Promise<string> {
  const pem = await readFile(path, 'utf8');
  new X509Certificate(pem);
  return pem;
}

async function connect(route: DirectRoute, timeout: number, target: buildConnector.Options) {
  const { tls, verify, socketPath } = route;
  const settings = typeof tls === 'function' ? await tls() : tls;
  // A new connector resumes no TLS session, which would present no certificate to judge.
  const connector = buildConnector({
    ...settings,
    ...(verify && { rejectUnauthorized: false }),
    socketPath,
    timeout,
  });
  const servername = settings?.servername ?? target.servername;
  const socket = (await promisify(connector)({ ...target, servername }))!;
  try {
    if (socket instanceof TLSSocket) verify?.(socket);
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** `onFailure` is told of each error that kept a direct connection from being made. */
export function dispatcherFor(
  route: Route,
  timeout: number,
  onFailure: (error: Error) => void,
): Dispatcher {
  if ('proxy' in route) return new ProxyAgent({ uri: route.proxy, requestTls: route.tls });
  const open = async (target: buildConnector.Options, callback: buildConnector.Callback) => {
    try {
      callback(null, await connect(route, timeout, target));
    } catch (error) {
      onFailure(error as Error);
      callback(error as Error, null);
    }
  };
  return new Agent({ connect: (target, callback) => void open(target, callback) });
}
