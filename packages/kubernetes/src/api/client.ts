import {
  allPages,
  HttpClient,
  parseJson,
  StatusError,
  untilAborted,
  withDeadline,
} from '@berth/connector-kit';
import { ConnectorError, messageOf, type ConnectorContext } from '@berth/sdk';
import type { KubeConfig } from '@kubernetes/client-node';
import { accessOf, loadConfig } from './credentials.js';
import type { Metadata } from './objects.js';
import type { KubernetesOptions } from './options.js';

const PAGE_SIZE = 500;
const MAX_QUOTE_LENGTH = 500;

/** A collection of objects, or one of them. */
export interface Resource {
  /** Such as `v1` or `apps/v1`. */
  readonly apiVersion: string;
  readonly plural: string;
  /** Left out, all namespaces. */
  readonly namespace?: string;
  readonly name?: string;
  readonly subresource?: string;
}

export interface Request {
  readonly method: 'GET' | 'PUT' | 'POST' | 'PATCH';
  /** From the server's root, with any query. */
  readonly path: string;
  readonly body?: unknown;
  /** The RBAC right that it needs, to name when it is refused. */
  readonly right?: string;
}

function pathOf({ apiVersion, plural, namespace, name, subresource }: Resource): string {
  const root = apiVersion.includes('/') ? ['apis', ...apiVersion.split('/')] : ['api', apiVersion];
  const scope = namespace ? ['namespaces', namespace] : [];
  return [...root, ...scope, plural, name, subresource]
    .map((segment) => (segment ? `/${encodeURIComponent(segment)}` : ''))
    .join('');
}

/** Such as "list daemonsets.apps across the cluster". */
export function rightTo(verb: string, resource: Resource): string {
  const { apiVersion, plural, namespace, subresource } = resource;
  const group = apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : '';
  const where = namespace ? `in the namespace ${namespace}` : 'across the cluster';
  return `${verb} ${plural}${group}${subresource ? `/${subresource}` : ''} ${where}`;
}

const fixFor = (code: string) =>
  /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code)
    ? "give the cluster's CA certificate, as caFile or in the kubeconfig"
    : undefined;

/** `said` is the server's message. */
function refusal({ method, path, right }: Request, status: number, said: string): StatusError {
  if (status === 401) {
    const fix = 'renew the token or the kubeconfig';
    return new StatusError('Kubernetes did not accept the credentials', fix, status);
  }
  const quote = said && `: ${said}`;
  if (status === 403 && right) {
    const fix = `grant Berth's account the RBAC right to ${right}`;
    return new StatusError(`Berth may not ${right}${quote}`, fix, status, said);
  }
  const problem = `Kubernetes answered ${status} to ${method} ${path.split('?')[0]}${quote}`;
  return new StatusError(problem, undefined, status, said);
}

/** One Kubernetes API. Every failure is a `ConnectorError`, and a `StatusError` if the server refused. */
export class ApiClient {
  readonly #inFlight = new Set<HttpClient>();
  #config?: KubeConfig;

  constructor(
    private readonly options: KubernetesOptions,
    private readonly context: Pick<ConnectorContext, 'resolvePath'>,
  ) {}

  async request<Reply>(request: Request, signal: AbortSignal): Promise<Reply> {
    const config = (this.#config ??= await loadConfig(this.options, this.context));
    try {
      return (await this.#exchange(config, request, signal)) as Reply;
    } catch (error) {
      // The file may hold newer credentials, or another address, by now.
      if (!(error instanceof StatusError) || error.status === 401) this.#config = undefined;
      throw error;
    }
  }

  get<Reply>(resource: Resource, signal: AbortSignal): Promise<Reply> {
    const right = rightTo('get', resource);
    return this.request({ method: 'GET', path: pathOf(resource), right }, signal);
  }

  /** With a `resourceVersion` in the body, it fails with 409 if the object has changed since. */
  update<Reply>(resource: Resource, body: unknown, signal: AbortSignal): Promise<Reply> {
    const right = rightTo('update', resource);
    return this.request({ method: 'PUT', path: pathOf(resource), body, right }, signal);
  }

  create<Reply>(resource: Resource, body: unknown, signal: AbortSignal): Promise<Reply> {
    const right = rightTo('create', resource);
    return this.request({ method: 'POST', path: pathOf(resource), body, right }, signal);
  }

  /** A JSON merge patch, in which null removes a key. It takes a `resourceVersion` as `update` does. */
  patch<Reply>(resource: Resource, body: unknown, signal: AbortSignal): Promise<Reply> {
    const right = rightTo('patch', resource);
    return this.request({ method: 'PATCH', path: pathOf(resource), body, right }, signal);
  }

  async page<Item>(resource: Resource, query: Record<string, string>, signal: AbortSignal) {
    const path = `${pathOf(resource)}?${new URLSearchParams(query).toString()}`;
    const { items, metadata } = await this.request<{
      items?: Item[] | null;
      metadata?: { continue?: string };
    }>({ method: 'GET', path, right: rightTo('list', resource) }, signal);
    if (items === undefined) {
      throw new ConnectorError(`The reply to GET ${pathOf(resource)} is not a list`);
    }
    return { items: items ?? [], next: metadata?.continue };
  }

  /** Every page, or an error. */
  list<Item extends { metadata: Metadata }>(
    resource: Resource,
    signal: AbortSignal,
    selectors: { labelSelector?: string; fieldSelector?: string } = {},
  ): Promise<Item[]> {
    return allPages(`GET ${pathOf(resource)}`, async (token) => {
      const query = { ...selectors, limit: String(PAGE_SIZE), ...(token && { continue: token }) };
      const page = await this.page<Item>(resource, query, signal);
      // The lists of fields are often half of an object's size.
      for (const { metadata } of page.items)
        metadata.managedFields = metadata.managedFields?.map(({ manager }) => ({ manager }));
      return page;
    });
  }

  /** Ends the requests under way. */
  async close(): Promise<void> {
    await Promise.all([...this.#inFlight].map((http) => http.close()));
  }

  /** A credential plugin may hang, and the library has no way to cancel it. */
  #access(config: KubeConfig, signal: AbortSignal) {
    const { timeoutSeconds } = this.options;
    return withDeadline(timeoutSeconds * 1000, signal, (deadline) =>
      untilAborted(accessOf(config), deadline).catch((error: unknown) => {
        signal.throwIfAborted();
        const why = deadline.aborted ? `no answer within ${timeoutSeconds} s` : messageOf(error);
        throw new ConnectorError(`Cannot load the credentials for Kubernetes: ${why.trim()}`);
      }),
    );
  }

  /** Each request has a connection of its own, since a plugin may renew the client certificate. */
  async #exchange(config: KubeConfig, request: Request, signal: AbortSignal): Promise<object> {
    const { route, secrets, ...access } = await this.#access(config, signal);
    const { timeoutSeconds } = this.options;
    const http = new HttpClient({ timeoutSeconds, route, secrets: () => secrets, fixFor });
    const url = new URL(config.getCurrentCluster()!.server + request.path);
    const type = request.method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const headers = { ...access.headers, 'content-type': type };
    const outgoing = { method: request.method, url, label: url.origin + url.pathname, headers };
    this.#inFlight.add(http);
    const { call, status, text } = await http
      .send({ ...outgoing, body: JSON.stringify(request.body) }, signal)
      .finally(() => this.#inFlight.delete(http) && http.close());
    const body = parseJson(text) as { message?: unknown } | null | undefined;
    if (status >= 300) {
      const said = typeof body?.message === 'string' ? body.message : '';
      throw refusal(request, status, http.quote(said, MAX_QUOTE_LENGTH));
    }
    if (body && typeof body === 'object') return body;
    const fix = 'check that the address is that of a Kubernetes API server';
    throw new ConnectorError(`The reply to ${call} is not JSON`, fix);
  }
}
