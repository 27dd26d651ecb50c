import {
  ActionIcon,
  Button,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { Eye, Moon, Sun, Unplug } from 'lucide-react';
import { useRef } from 'react';
import { NavLink, Outlet, useLocation } from 'react-router';
import { codeOf } from '../api/errors';
import { setSession } from '../api/session';
import { useHeartbeat, ViewerContext } from '../api/viewer';
import { dateTime, words } from '../format';
import { Loading } from '../ui/states';
import { Notice, Tag } from '../ui/status';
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
  const { viewer, lost, error, lastHeardAt } = useHeartbeat();
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  useDidUpdate(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  const databaseDown = codeOf(error) === 'DATABASE_UNAVAILABLE';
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
            <Text size="sm" c="dimmed">
              {viewer.name} ({words(viewer.role)}
              {viewer.tenant !== null && ` for ${viewer.tenant}`})
            </Text>
          )}
          <Button component="a" href="/graphiql/" variant="default" size="xs">
            GraphiQL
          </Button>
          <Button variant="default" size="xs" onClick={() => setSession({})}>
            Sign out
          </Button>
          <SchemeToggle />
        </Group>
      </header>
      {lost && (
        <div className="connection">
          <Notice
            role="alert"
            tone="warn"
            icon={Unplug}
            title={databaseDown ? 'Berth cannot reach its database.' : 'Connection lost.'}
          >
            Trying again.
            {lastHeardAt > 0 && ` What you see is from ${dateTime(lastHeardAt)} or before.`}
          </Notice>
        </div>
      )}
      <main id="main" ref={main} tabIndex={-1}>
        {viewer ? <Outlet key={pathname} /> : <Loading />}
      </main>
    </ViewerContext>
  );
}
