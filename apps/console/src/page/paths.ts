/** A browser takes `.` and `..` out of a path, however they are encoded. No encoded id has a bare `@`. */
const asSegment = (id: string) => (/^\.\.?$/.test(id) ? `@${id}` : encodeURIComponent(id));

/** The ids in a path, by position. The router's own parameters would turn the id `a%2Fb` into `a/b`. */
export function idsIn(pathname: string): string[] {
  return pathname.split('/').map((segment) => {
    try {
      return /^@\.\.?$/.test(segment) ? segment.slice(1) : decodeURIComponent(segment);
    } catch {
      return segment;
    }
  });
}

const clusterPath = (id: string, search?: Record<string, string>) =>
  `/clusters/${asSegment(id)}${search ? `?${new URLSearchParams(search).toString()}` : ''}`;

export const paths = {
  clusters: () => '/clusters',
  cluster: clusterPath,
  node: (clusterId: string, node: string) => clusterPath(clusterId, { node }),
  workload: (clusterId: string, id: string) =>
    `${clusterPath(clusterId)}/workloads/${asSegment(id)}`,
  search: (q: string) => `/search?${new URLSearchParams({ q }).toString()}`,
  whatIf: () => '/what-if',
  plan: (id: string) => `/plans/${encodeURIComponent(id)}`,
  history: (search?: Record<string, string>) =>
    search ? `/history?${new URLSearchParams(search).toString()}` : '/history',
  /** `show` picks the workload of a batch, by its name or id or a part of one. */
  decision: (id: string, show?: string | null) =>
    `/history/${encodeURIComponent(id)}${show ? `?${new URLSearchParams({ show }).toString()}` : ''}`,
  backtests: (search: Record<string, string> = {}) =>
    `/backtests?${new URLSearchParams(search).toString()}`,
  backtest: (id: string) => `/backtests/${encodeURIComponent(id)}`,
  tenant: (tenant: string) => `/tenants?${new URLSearchParams({ tenant }).toString()}`,
};
