import type { IncomingMessage, Server } from 'node:http';

/** An address without the prefix is served too, for probes and for a proxy that strips it. */
function withoutPrefix(url: string, prefix: string): string {
  const rest = url.slice(prefix.length);
  if (!url.startsWith(prefix) || !/^([/?]|$)/.test(rest)) return url;
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/** Takes the prefix off before any route or WebSocket server sees a request, so none needs to know of it. */
export function stripPathPrefix(server: Server, prefix: string): void {
  if (prefix === '') return;
  const strip = (request: IncomingMessage) => (request.url = withoutPrefix(request.url!, prefix));
  server.prependListener('request', strip).prependListener('upgrade', strip);
}
