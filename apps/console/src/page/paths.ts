type Search = Record<string, string>;

const query = (search?: Search) => (search ? `?${new URLSearchParams(search).toString()}` : '');

export const paths = {
  cluster: (id: string, search?: Search) => `/clusters/${encodeURIComponent(id)}${query(search)}`,
  whatIf: (search?: Search) => `/what-if${query(search)}`,
  plan: (id: string) => `/plans/${encodeURIComponent(id)}`,
  history: (search?: Search) => `/history${query(search)}`,
  decision: (id: string, search?: Search) => `/history/${encodeURIComponent(id)}${query(search)}`,
};
