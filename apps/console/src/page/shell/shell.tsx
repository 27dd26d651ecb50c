import { pathTo, signOut } from '@berth/browser-session';
import {
  ActionIcon,
  Button,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { Eye, Moon, Sun } from 'lucide-react';
import { useRef } from 'react';
import { NavLink, Outlet, useLocation } from 'react-router';
import { ConnectionContext, useConnection } from '../api/connection';
import { useHeartbeat, ViewerContext } from '../api/viewer';
import { words } from '../format';
import { Loading } from '../ui/states';
import { Tag } from '../ui/status';
import { ConnectionBanner } from './connection-banner';
import logo from './logo.svg';

const SECTIONS = {
  '/': 'Overview',
  '/clusters': 'Clusters',
  '/what-if': 'What-if',
  '/plans': 'Plans',
  '/history': 'History',
};

const TENANT_SECTIONS = { '/history': SECTIONS['/history'] };

function SchemeToggle() {
  // Switching transitions off would need an inline stylesheet.
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon
      variant="default"
      size={30}
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === 'dark' ? <Moon size={15} /> : <Sun size={15} />}
    </ActionIcon>
  );
}

export function Shell() {
  const viewer = useHeartbeat();
  const connection = useConnection();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  useDidUpdate(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <ViewerContext value={viewer}>
      <a className="skip-link" href="#main">
        Skip to the content
      </a>
      <header className="masthead">
        <Group gap={8} py={8}>
          <img src={logo} alt="" width={24} height={24} />
          <Text fw={700} fz={16}>
            Berth
          </Text>
        </Group>
        <nav aria-label="Pages">
          {Object.entries(viewer?.tenant == null ? SECTIONS : TENANT_SECTIONS).map(
            ([path, label]) => (
              <NavLink key={path} to={path}>
                {label}
              </NavLink>
            ),
          )}
        </nav>
        <Group gap="xs" py={8}>
          {viewer?.role === 'AUDITOR' && (
            <Tag tone="plain" icon={Eye}>
              Read-only
            </Tag>
          )}
          {viewer && (
            <Text size="sm" c="dimmed" title={viewer.name}>
              {viewer.displayName} ({words(viewer.role)}
              {viewer.tenant !== null && ` for ${viewer.tenant}`})
            </Text>
          )}
          <Button component="a" href={pathTo('graphiql/')}>
            GraphiQL
          </Button>
          <Button onClick={signOut}>Sign out</Button>
          <SchemeToggle />
        </Group>
      </header>
      <ConnectionBanner {...connection} />
      <main id="main" ref={main} tabIndex={-1}>
        <ConnectionContext value={connection}>
          {viewer ? <Outlet key={pathname} /> : <Loading />}
        </ConnectionContext>
      </main>
    </ViewerContext>
  );
}
