import { matchPath } from 'react-router';
import type { Viewer } from '../api/viewer';

interface Section {
  readonly path: string;
  readonly label: string;
  readonly isFor: (viewer: Viewer) => boolean;
}

const everyone = () => true;
const staff = ({ tenant }: Viewer) => tenant === null;
const tenants = ({ tenant }: Viewer) => tenant !== null;
const admins = ({ role }: Viewer) => role === 'ADMIN';

const SECTIONS: readonly Section[] = [
  { path: '/', label: 'Overview', isFor: staff },
  { path: '/clusters', label: 'Clusters', isFor: staff },
  { path: '/plans', label: 'Plans', isFor: staff },
  { path: '/what-if', label: 'What-if', isFor: staff },
  { path: '/tenants', label: 'Usage', isFor: tenants },
  { path: '/history', label: 'History', isFor: everyone },
  { path: '/backtests', label: 'Backtests', isFor: staff },
  { path: '/tenants', label: 'Tenants', isFor: staff },
  { path: '/audit', label: 'Audit', isFor: staff },
  { path: '/tokens', label: 'Tokens', isFor: admins },
];

/** The first is the viewer's landing page. */
export const sectionsFor = (viewer: Viewer) => SECTIONS.filter(({ isFor }) => isFor(viewer));

/** False where the API would only refuse the viewer. */
export function mayOpen(viewer: Viewer, pathname: string): boolean {
  // A tenant may see its own workloads, although not their clusters.
  if (matchPath('/clusters/:id/workloads/:workloadId', pathname)) return true;
  const top = `/${pathname.split('/')[1] ?? ''}`;
  const sections = SECTIONS.filter(({ path }) => path === top);
  return sections.length === 0 || sections.some(({ isFor }) => isFor(viewer));
}
