import { excerpt, messageOf, type ConnectorContext } from '@berth/sdk';
import type { KubeConfig } from '@kubernetes/client-node';
import { KubernetesError } from '../errors.js';
import type { Metadata } from '../objects.js';
import type { KubernetesOptions } from '../options.js';
import { loadConfig } from './credentials.js';
import { exchangePatiently, type Answer, type Call } from './transport.js';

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

export interface Request extends Call {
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

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function refusal(request: Request, { status, text, secrets }: Answer): KubernetesError {
  if (status === 401) {
    const fix = 'renew the token or the kubeconfig';
    return new KubernetesError('Kubernetes did not accept the credentials', fix, status);
  }
  const message = parseObject(text)?.message;
  const quote =
    typeof message === 'string' ? `: ${excerpt(message, secrets, MAX_QUOTE_LENGTH)}` : '';
  if (status === 403 && request.right) {
    const fix = `grant Berth's account the RBAC right to ${request.right}`;
    return new KubernetesError(`Berth may not ${request.right}${quote}`, fix, status);
  }
  const call = `${request.method} ${request.path.split('?')[0]}`;
  return new KubernetesError(`Kubernetes answered ${status} to ${call}${quote}`, undefined, status);
}

/** One Kubernetes API. Every failure is a `KubernetesError`. */
export class ApiClient {
  readonly #inFlight = new Set<AbortController>();
  #config?: KubeConfig;

  constructor(
    private readonly options: KubernetesOptions,
    private readonly context: Pick<ConnectorContext, 'resolvePath'>,
  ) {}

  async request<Reply>(request: Request, signal: AbortSignal): Promise<Reply> {
    const config = (this.#config ??= await loadConfig(this.options, this.context));
    const answer = await this.#exchange(config, request, signal);
    const { status, text } = answer;
    // The file may hold newer credentials by now.
    if (status === 401) this.#config = undefined;
    if (status < 200 || status > 299) throw refusal(request, answer);
    const reply = parseObject(text);
    if (reply) return reply as Reply;
    throw new KubernetesError(
      `The reply to ${request.method} ${request.path.split('?')[0]} is not JSON`,
      'check that the address is that of a Kubernetes API server',
    );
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

  async page<Item>(resource: Resource, query: Record<string, string>, signal: AbortSignal) {
    const path = `${pathOf(resource)}?${new URLSearchParams(query).toString()}`;
    const { items, metadata } = await this.request<{
      items?: Item[] | null;
      metadata?: { continue?: string };
    }>({ method: 'GET', path, right: rightTo('list', resource) }, signal);
    if (items === undefined) {
      throw new KubernetesError(`The reply to GET ${pathOf(resource)} is not a list`);
    }
    return { items: items ?? [], next: metadata?.continue };
  }

  /** Every page, or an error. */
  async list<Item extends { metadata: Metadata }>(
    resource: Resource,
    signal: AbortSignal,
    selectors: { labelSelector?: string; fieldSelector?: string } = {},
  ): Promise<Item[]> {
    const all: Item[] = [];
    let next: string | undefined;
    do {
      const query = { ...selectors, limit: String(PAGE_SIZE), ...(next && { continue: next }) };
      const page = await this.page<Item>(resource, query, signal);
      for (const item of page.items) {
        // The lists of fields are often half of an object's size.
        item.metadata.managedFields = item.metadata.managedFields?.map(({ manager }) => ({
          manager,
        }));
        all.push(item);
      }
      next = page.next;
    } while (next);
    return all;
  }

  /** Ends the requests under way. No connection outlives its request. */
  async close(): Promise<void> {
    for (const call of this.#inFlight) call.abort(new Error('the connection was closed'));
  }

  async #exchange(config: KubeConfig, request: Request, signal: AbortSignal) {
    signal.throwIfAborted();
    const { timeoutSeconds } = this.options;
    const call = new AbortController();
    const forward = () => call.abort(signal.reason);
    const expire = () => call.abort(new Error(`no answer within ${timeoutSeconds} s`));
    const timer = setTimeout(expire, timeoutSeconds * 1000);
    signal.addEventListener('abort', forward);
    this.#inFlight.add(call);
    try {
      return await exchangePatiently(config, request, timeoutSeconds * 1000, call.signal);
    } catch (error) {
      signal.throwIfAborted();
      this.#config = undefined;
      const { code = '' } = error as { code?: string };
      const why = messageOf(call.signal.reason ?? error).trim() || code;
      throw new KubernetesError(
        `Cannot reach Kubernetes at ${config.getCurrentCluster()!.server}: ${why}`,
        /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code)
          ? "give the cluster's CA certificate, as caFile or in the kubeconfig"
          : undefined,
      );
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', forward);
      this.#inFlight.delete(call);
    }
  }
}
