export const paths = {
  cluster: (id: string) => `/clusters/${encodeURIComponent(id)}`,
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
