import { useDidUpdate } from '@mantine/hooks';
import { useRef } from 'react';
import { Navigate, NavigationType, Outlet, useLocation, useNavigationType } from 'react-router';
import { ConnectionContext, useConnection } from '../api/connection';
import { useHeartbeat, ViewerContext, type Viewer } from '../api/viewer';
import { Loading } from '../ui/states';
import { ConnectionBanner } from './connection-banner';
import { Masthead } from './masthead';
import { mayOpen, sectionsFor } from './sections';

function Content({ viewer }: { viewer: Viewer }) {
  const { pathname } = useLocation();
  if (!mayOpen(viewer, pathname)) return <Navigate replace to={sectionsFor(viewer)[0]!.path} />;
  return <Outlet key={pathname} />;
}

export function Shell() {
  const viewer = useHeartbeat();
  const connection = useConnection();
  const { pathname } = useLocation();
  const isReturning = useNavigationType() === NavigationType.Pop;
  const main = useRef<HTMLElement>(null);
  useDidUpdate(() => {
    // The focus of a control that went with the old page is `useKeptFocus`'s to place.
    if (document.activeElement?.matches('header a')) main.current?.focus({ preventScroll: true });
    if (!isReturning) scrollTo(0, 0);
  }, [pathname]);

  return (
    <ViewerContext value={viewer}>
      <a className="skip-link" href="#main">
        Skip to the content
      </a>
      <Masthead viewer={viewer} />
      <ConnectionBanner {...connection} />
      <main id="main" ref={main} tabIndex={-1}>
        <ConnectionContext value={connection}>
          {viewer ? <Content viewer={viewer} /> : <Loading />}
        </ConnectionContext>
      </main>
    </ViewerContext>
  );
}
