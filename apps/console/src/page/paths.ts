export const paths = {
  cluster: (id: string) => `/clusters/${encodeURIComponent(id)}`,
  whatIf: () => '/what-if',
  plan: (id: string) => `/plans/${encodeURIComponent(id)}`,
  history: (search?: Record<string, string>) =>
    search ? `/history?${new URLSearchParams(search).toString()}` : '/history',
  decision: (id: string) => `/history/${encodeURIComponent(id)}`,
};
