import { pathTo } from '@berth/browser-session';
import { QueryClientProvider } from '@tanstack/react-query';
import { useState } from 'react';
import { createBrowserRouter, Link, RouterProvider, useRouteError } from 'react-router';
import { createQueryClient } from '../api/queries';
import { useSession } from '../api/session';
import { ClusterPage } from '../cluster/cluster-page';
import { AuditPage } from '../audit/audit-page';
import { BacktestPage } from '../backtest/backtest-page';
import { BacktestsPage } from '../backtest/backtests-page';
import { DecisionPage } from '../decision/decision-page';
import { HistoryPage } from '../history/history-page';
import { ClustersPage } from '../overview/clusters-page';
import { OverviewPage } from '../overview/overview-page';
import { PlanPage } from '../decision/plan-page';
import { PlansPage } from '../plan/plans-page';
import { SearchPage } from '../search/search-page';
import { TenantsPage } from '../tenants/tenants-page';
import { TokensPage } from '../tokens/tokens-page';
import { Page } from '../ui/page';
import { Empty, ErrorNotice } from '../ui/states';
import { WhatIfPage } from '../what-if/what-if-page';
import { WorkloadPage } from '../workload/workload-page';
import { Shell } from './shell';
import { SignIn } from './sign-in';
import { useKeptFocus } from './use-kept-focus';

function Crash() {
  const error = useRouteError();
  return (
    <Page title="This page could not be drawn">
      <ErrorNotice
        error={error instanceof Error ? error : new Error(String(error))}
        retry={() => location.reload()}
      />
    </Page>
  );
}

function NoSuchPage() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address">
        <Link to="/">Go to the first page</Link>
      </Empty>
    </Page>
  );
}

// A new section also goes into `consoleSections` or `consolePages`, or reloading it gives a 404.
const pages = [
  { path: '/', Component: OverviewPage },
  { path: '/clusters', Component: ClustersPage },
  { path: '/clusters/:id', Component: ClusterPage },
  { path: '/clusters/:id/workloads/:workloadId', Component: WorkloadPage },
  { path: '/search', Component: SearchPage },
  { path: '/what-if', Component: WhatIfPage },
  { path: '/plans', Component: PlansPage },
  { path: '/plans/:id', Component: PlanPage },
  { path: '/history', Component: HistoryPage },
  { path: '/history/:id', Component: DecisionPage },
  { path: '/backtests', Component: BacktestsPage },
  { path: '/backtests/:id', Component: BacktestPage },
  { path: '/tenants', Component: TenantsPage },
  { path: '/tokens', Component: TokensPage },
  { path: '/audit', Component: AuditPage },
  { path: '*', Component: NoSuchPage },
];

let router: ReturnType<typeof createBrowserRouter> | undefined;

function SignedIn() {
  const [queries] = useState(createQueryClient);
  // Made late, so that it never sees a token in the address.
  router ??= createBrowserRouter(
    [{ Component: Shell, children: [{ ErrorBoundary: Crash, children: pages }] }],
    { basename: pathTo('') },
  );
  return (
    <QueryClientProvider client={queries}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  );
}

export function App() {
  const session = useSession();
  useKeptFocus();
  // The key drops all that one session has read before another's pages are drawn.
  return session ? <SignedIn key={session} /> : <SignIn />;
}
