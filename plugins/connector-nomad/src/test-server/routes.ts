import { compareIds } from '@berth/sdk';
import { mayUseJobs, mayUseNodes, type TestAcl } from './acl.js';
import type { DrainSpec } from './cluster.js';
import * as rows from './rows.js';
import type { Simulation } from './simulation.js';

export interface Call {
  readonly cluster: Simulation;
  readonly acl: TestAcl;
  readonly query: URLSearchParams;
  readonly body: {
    readonly Eligibility?: string;
    readonly DrainSpec?: DrainSpec | null;
    readonly MarkEligible?: boolean;
    readonly Meta?: Readonly<Record<string, string>>;
  };
  /** The reply's. */
  readonly headers: Record<string, string>;
}

/** Nomad's errors are plain text. One without a `status` is a 500. */
export function refuse(status: number, message: string): never {
  throw Object.assign(new Error(message), { status });
}

function requireNodes({ acl }: Call, level: 'read' | 'write'): void {
  if (!mayUseNodes(acl, level)) refuse(403, 'Permission denied');
}

function nodeFor(call: Call, id: string, level: 'read' | 'write') {
  requireNodes(call, level);
  const node = call.cluster.nodes.find((one) => one.id === id);
  return node ?? refuse(level === 'read' ? 404 : 500, 'node not found');
}

/** What the token may not read is left out in silence. */
function isListed({ acl, query }: Call, namespace: string, capability?: string): boolean {
  const asked = query.get('namespace') ?? 'default';
  return (asked === '*' || asked === namespace) && mayUseJobs(acl, namespace, capability);
}

function jobFor(call: Call, id: string) {
  const job = call.cluster.jobs.findLast((one) => one.id === id && isListed(call, one.namespace));
  return job ?? refuse(404, 'job not found');
}

/** Of the filter language it knows `==`, `!=` and `and`. */
function page({ query, headers }: Call, all: readonly Record<string, unknown>[]) {
  const tests = (query.get('filter')?.split(' and ') ?? []).map(
    (test) =>
      /^(\w+) ([=!])= "(.*)"$/.exec(test) ?? refuse(400, 'failed to read filter expression'),
  );
  const start = all.findIndex((row) => row.ID === query.get('next_token'));
  const rest = all
    .slice(Math.max(start, 0))
    .filter((row) =>
      tests.every(([, key, sign, value]) => (row[key!] === value) === (sign === '=')),
    );
  const size = Number(query.get('per_page')) || Infinity;
  if (rest.length > size) headers['x-nomad-nexttoken'] = String(rest[size]!.ID);
  return rest.slice(0, size);
}

const wantsResources = ({ query }: Call) => query.get('resources') === 'true';

const ROUTES: Record<string, (call: Call, id: string) => unknown> = {
  'GET /acl/token/self'({ acl: { kind, policies } }) {
    if (kind === 'workload') refuse(404, 'ACL token not found');
    return {
      AccessorID: kind === 'disabled' ? 'acls-disabled' : 'accessor',
      Type: kind === 'management' ? kind : 'client',
      Policies: Object.keys(policies),
    };
  },
  'GET /acl/policies': ({ acl }) =>
    acl.kind === 'disabled'
      ? refuse(400, 'ACL support disabled')
      : Object.keys(acl.policies).map((Name) => ({ Name })),
  'GET /acl/policy/:id': ({ acl }, name) =>
    rows.policyDetail(name, acl.policies[name] ?? refuse(404, 'ACL policy not found')),

  'GET /nodes'(call) {
    requireNodes(call, 'read');
    const nodes = call.cluster.nodes.toSorted((a, b) => compareIds(a.id, b.id));
    const all = nodes.map((node) => rows.nodeRow(node, wantsResources(call)));
    return page(call, all);
  },
  'GET /allocations'(call) {
    const listed = call.cluster.allocations.filter(({ job }) => isListed(call, job.namespace));
    const all = listed.map((one) => rows.allocationRow(one, wantsResources(call)));
    return page(call, all);
  },
  'GET /evaluations'(call) {
    const listed = call.cluster.allocations.filter(({ job }) => isListed(call, job.namespace));
    const waiting = new Set(call.cluster.blocked.map(({ job }) => job));
    const blocked = call.cluster.jobs.flatMap((job, position) =>
      waiting.has(job) && isListed(call, job.namespace)
        ? rows.blockedEvaluationRow(job, position)
        : [],
    );
    return page(call, [...listed.map(rows.evaluationRow), ...blocked]);
  },
  'GET /jobs'(call) {
    const listed = call.cluster.jobs.filter((job) => isListed(call, job.namespace, 'list-jobs'));
    return page(call, listed.map(rows.jobRow));
  },
  'GET /job/:id/summary'(call, id) {
    const job = jobFor(call, id);
    const Queued = call.cluster.blocked.filter((one) => one.job === job).length;
    return { Summary: { main: { Queued } } };
  },
  'GET /job/:id/allocations': (call, id) =>
    call.cluster.allocations
      .filter(({ job }) => job.id === id && isListed(call, job.namespace))
      .map((one) => rows.allocationRow(one, false)),
  'GET /job/:id': (call, id) => rows.jobDetail(jobFor(call, id)),
  'GET /node/:id': (call, id) => rows.nodeDetail(nodeFor(call, id, 'read')),
  'GET /node/:id/allocations'(call, id) {
    requireNodes(call, 'read');
    return call.cluster.allocations
      .filter(({ node, job }) => node.id === id && mayUseJobs(call.acl, job.namespace))
      .map(rows.allocationDetail);
  },

  'POST /allocation/:id/stop'({ cluster, acl }, id) {
    const found =
      cluster.allocations.find((one) => one.id === id) ?? refuse(404, 'alloc not found');
    if (!mayUseJobs(acl, found.job.namespace, 'alloc-lifecycle')) refuse(403, 'Permission denied');
    cluster.stop(found);
  },
  'POST /node/:id/eligibility': (call, id) =>
    call.cluster.setEligible(nodeFor(call, id, 'write').name, call.body.Eligibility === 'eligible'),
  'POST /node/:id/drain'(call, id) {
    const { name } = nodeFor(call, id, 'write');
    const { DrainSpec: spec, MarkEligible = false, Meta } = call.body;
    if (!spec) return call.cluster.cancelDrain(name, MarkEligible);
    if (!Number.isInteger(spec.Deadline ?? 0)) refuse(400, 'cannot unmarshal DrainSpec.Deadline');
    return call.cluster.drain(name, spec, Meta);
  },
  'POST /node/:id/purge': (call, id) => call.cluster.purge(nodeFor(call, id, 'write').name),
};

/** `path` is below /v1. */
export function answer(method: string, path: string, call: Call): unknown {
  for (const [route, handle] of Object.entries(ROUTES)) {
    const match = new RegExp(`^${route.replace(':id', '([^/]+)')}$`).exec(`${method} ${path}`);
    if (match) return handle(call, decodeURIComponent(match[1] ?? '')) ?? {};
  }
  return refuse(404, '404 page not found');
}
