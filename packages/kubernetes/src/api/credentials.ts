import type { RequestOptions } from 'node:https';
import { ConnectorError, messageOf, type ConnectorContext } from '@berth/sdk';
import type { KubeConfig } from '@kubernetes/client-node';
import { serverProblem, type KubernetesOptions } from './options.js';

function loadFile(config: KubeConfig, path: string, context = ''): void {
  try {
    config.loadFromFile(path);
  } catch (error) {
    // A YAML error quotes the lines around it, and those hold credentials.
    const line = (error as { mark?: { line: number } }).mark?.line;
    const why = line === undefined ? messageOf(error) : `it is not valid YAML at line ${line + 1}`;
    throw new ConnectorError(`Cannot read the kubeconfig ${path}: ${why}`);
  }
  if (context) config.setCurrentContext(context);
  if (config.getCurrentCluster()) return;
  const chosen = config.getCurrentContext();
  const names = config.getContexts().map(({ name }) => name);
  throw new ConnectorError(
    `The kubeconfig ${path} has no ${chosen ? `cluster for the context "${chosen}"` : 'current context'}`,
    names.length > 0 ? `set context to one of ${names.join(', ')}` : 'add a context to it',
  );
}

export async function loadConfig(
  { kubeconfig, context, server, token, caFile }: KubernetesOptions,
  paths: Pick<ConnectorContext, 'resolvePath'>,
): Promise<KubeConfig> {
  // The library takes about a second to load, which no command should pay that does not use it.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const config = new KubeConfig();
  if (kubeconfig) loadFile(config, paths.resolvePath(kubeconfig), context);
  else if (server) {
    config.loadFromClusterAndUser(
      { name: 'berth', server, caFile: caFile && paths.resolvePath(caFile), skipTLSVerify: false },
      { name: 'berth', token: token?.reveal() },
    );
  } else if (process.env.KUBERNETES_SERVICE_HOST) config.loadFromCluster();
  else {
    throw new ConnectorError(
      'inCluster is set, but Berth is not running in a Kubernetes pod',
      'give kubeconfig, or server and token',
    );
  }

  const cluster = config.getCurrentCluster()!;
  const problem = serverProblem(cluster.server);
  if (problem) throw new ConnectorError(`The server of the cluster "${cluster.name}" ${problem}`);
  const { href, protocol } = new URL(cluster.server);
  // The library accepts an http address only with this flag.
  const skipTLSVerify = cluster.skipTLSVerify || protocol === 'http:';
  config.clusters = [{ ...cluster, server: href.replace(/\/+$/, ''), skipTLSVerify }];
  return config;
}

/** The library supplies only the credentials and TLS settings, since its own calls cannot be aborted. */
export async function accessOf(config: KubeConfig) {
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const { ca, cert, key, servername, rejectUnauthorized = true, auth } = options;
  const tls = { ca, cert, key, servername, rejectUnauthorized };
  const proxy = config.getCurrentCluster()!.proxyUrl;
  const basic = auth ? Buffer.from(auth).toString('base64') : undefined;
  const headers = {
    ...(basic && { Authorization: `Basic ${basic}` }),
    ...(options.headers as Record<string, string>),
  };
  const secrets = [headers.Authorization?.replace(/^\w+ /, ''), auth?.replace(/^.*?:/, '')];
  return { route: proxy ? { proxy, tls } : { tls }, headers, secrets };
}
