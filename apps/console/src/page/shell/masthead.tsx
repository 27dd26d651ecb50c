import { pathTo, signOut } from '@berth/browser-session';
import {
  ActionIcon,
  Button,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Eye, Menu, Moon, Sun, X } from 'lucide-react';
import { NavLink } from 'react-router';
import type { Viewer } from '../api/viewer';
import { shorten, words } from '../format';
import { SearchBox } from '../search/search-box';
import { Tag } from '../ui/status';
import logo from './logo.svg';
import { sectionsFor } from './sections';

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

function Account({ viewer }: { viewer: Viewer | undefined }) {
  return (
    <div className="masthead-account">
      {viewer?.role === 'AUDITOR' && (
        <Tag tone="plain" icon={Eye}>
          Read-only
        </Tag>
      )}
      {viewer && (
        <Text size="sm" c="dimmed" title={viewer.name}>
          {shorten(viewer.displayName, 24)} ({words(viewer.role)}
          {viewer.tenant !== null && ` for ${shorten(viewer.tenant, 20)}`})
        </Text>
      )}
      <Button component="a" href={pathTo('graphiql/')}>
        GraphiQL
      </Button>
      <Button onClick={signOut}>Sign out</Button>
      <SchemeToggle />
    </div>
  );
}

/** On a phone, the pages and the account fold away behind a button. */
export function Masthead({ viewer }: { viewer: Viewer | undefined }) {
  const [unfolded, { toggle, close }] = useDisclosure();
  return (
    <header className="masthead" data-unfolded={unfolded || undefined}>
      <div className="masthead-brand">
        <img src={logo} alt="" width={24} height={24} />
        Berth
      </div>
      <div className="masthead-search">{viewer && <SearchBox />}</div>
      <ActionIcon
        className="masthead-menu"
        variant="default"
        size={36}
        aria-label="Menu"
        aria-expanded={unfolded}
        onClick={toggle}
      >
        {unfolded ? <X size={18} /> : <Menu size={18} />}
      </ActionIcon>
      <Account viewer={viewer} />
      <nav aria-label="Pages">
        {viewer &&
          sectionsFor(viewer).map(({ path, label }) => (
            <NavLink key={path} to={path} onClick={close}>
              {label}
            </NavLink>
          ))}
      </nav>
    </header>
  );
}
