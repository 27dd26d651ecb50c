import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { ACL, clientConfig, makeFolder, serverConfig, startAgent } from './agents.js';
import { job, onlyOn } from './jobs.js';

const PORT = 24600;
const ENDED = ['complete', 'failed', 'lost'];

/** Repeats `attempt` until it gives something truthy. */
export const until = (attempt, timeout = 40_000) =>
  vi.waitFor(
    async () => (await attempt()) || Promise.reject(new Error(`Still waiting for ${attempt}`)),
    { timeout, interval: 300 },
  );

/** The policy that the documentation asks for. */
export const BERTH_RULES = `
node { policy = "write" }
namespace "*" { capabilities = ["read-job"] }
`;

/** An operator's hands on the cluster. Nodes go by name. */
function operate(url, token) {
  async function call(method, path, body?) {
    const headers = token ? { 'x-nomad-token': token } : {};
    const response = await fetch(`${url}/v1${path}`, {
      method,
      headers,
      ...(body && { body: JSON.stringify(body) }),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
  const get = (path) => call('GET', path);
  const post = (path, body = {}) => call('POST', path, body);
  const idOf = async (name) => (await get('/nodes')).find((node) => node.Name === name)?.ID;
  const live = async () =>
    (await get('/allocations?namespace=*')).filter((row) => !ENDED.includes(row.ClientStatus));
  /** The names of the nodes on which a job is running. */
  const placesOf = async (jobId) =>
    (await live())
      .filter((row) => row.JobID === jobId && row.ClientStatus === 'running')
      .map((row) => row.NodeName)
      .sort();

  return {
    call,
    get,
    post,
    idOf,
    live,
    placesOf,
    /** Counts a job's running allocations until the function that it returns is called. */
    watch(jobId) {
      const counts = [];
      let isWatching = true;
      const watching = (async () => {
        for (; isWatching; await sleep(50)) counts.push((await placesOf(jobId)).length);
      })();
      return async () => {
        isWatching = false;
        await watching;
        return counts;
      };
    },
    node: async (name) => get(`/node/${await idOf(name)}`),
    drain: async (name, body) => post(`/node/${await idOf(name)}/drain`, body),
    setEligibility: async (name, Eligibility) =>
      post(`/node/${await idOf(name)}/eligibility`, { Eligibility }),

    /** Runs a job, and waits for this many of its allocations. */
    async run(Job, count = Job.TaskGroups[0].Count) {
      await post(`/jobs?namespace=${Job.Namespace}`, { Job });
      await until(async () => (await placesOf(Job.ID)).length === count);
    },
    /** Starts one replica on this node, of a service that may run elsewhere and may be moved. */
    async runMovable(name, id, settings = {}) {
      const Affinities = [{ ...onlyOn(name), Operand: '=', Weight: 100 }];
      await this.run({ ...job(id, settings), Affinities, Meta: { berth_movable: 'true' } });
      expect(await placesOf(id)).toEqual([name]);
    },
    async stopJobs() {
      for (const { ID, Namespace } of await get('/jobs?namespace=*'))
        await call('DELETE', `/job/${ID}?namespace=${Namespace}&purge=true`);
      await until(async () => (await live()).length === 0);
    },
    /** A token with one policy for each of these rules. */
    async tokenWith(...rules) {
      const Policies = rules.map(() => crypto.randomUUID());
      for (const [i, Name] of Policies.entries())
        await post(`/acl/policy/${Name}`, { Name, Rules: rules[i] });
      return { ...(await post('/acl/token', { Type: 'client', Policies })), Policies };
    },
  };
}

/** One server, and these clients, which register in the order given. */
export async function startCluster(clients) {
  const folder = makeFolder();
  const url = `http://127.0.0.1:${PORT}`;
  const agents = new Map([['server', startAgent(folder, 'server', serverConfig(PORT) + ACL)]]);
  async function killAgents() {
    await Promise.all([...agents.values()].map((agent) => agent.kill()));
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    const anonymous = operate(url, undefined);
    await until(() => anonymous.get('/status/leader'));
    const { SecretID: token } = await until(() => anonymous.post('/acl/bootstrap'));
    const operator = operate(url, token);
    let started = 0;
    /** Under the name of a client that was terminated, it starts the same machine again. */
    function startClient(client) {
      const config = clientConfig(PORT, started++, client) + ACL;
      agents.set(client.name, startAgent(folder, client.name, config));
    }
    for (const client of clients) {
      startClient(client);
      await until(() => operator.idOf(client.name));
    }
    await until(async () => (await operator.get('/nodes')).every((n) => n.Status === 'ready'));
    return {
      ...operator,
      url,
      token,
      startClient,
      terminate: (name) => agents.get(name).kill(),
      /** Back to no jobs, no drains, and every node eligible. */
      async reset() {
        for (const { Name, SchedulingEligibility } of await operator.get('/nodes')) {
          if (SchedulingEligibility === 'eligible') continue;
          await operator.drain(Name, { DrainSpec: null, MarkEligible: true });
        }
        await operator.stopJobs();
      },
      stop: () => operator.stopJobs().finally(killAgents),
    };
  } catch (error) {
    const logs = [...agents.values()].map((agent) => agent.lastLines());
    await killAgents();
    throw new Error(`Nomad did not start.\n${logs.join('\n')}`, { cause: error });
  }
}
