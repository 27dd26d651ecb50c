import '@mantine/core/styles.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/masthead.css';
import './styles/parts.css';
import './styles/table.css';
import './styles/history.css';
import './styles/heat-map.css';
import './styles/cluster.css';
import './styles/plan.css';
import { startSession } from '@berth/browser-session';
import { MantineProvider } from '@mantine/core';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app';

const theme = {
  respectReducedMotion: true,
  components: { Button: { defaultProps: { size: 'xs', variant: 'default' } } },
};

startSession(import.meta.url, () =>
  createRoot(document.getElementById('root')!).render(
    // Both would add an inline stylesheet, which the content security policy forbids. So would
    // Mantine's Grid, SimpleGrid, AppShell and responsive props: use the classes of layout.css.
    <MantineProvider
      defaultColorScheme="auto"
      withCssVariables={false}
      withGlobalClasses={false}
      theme={theme}
    >
      <App />
    </MantineProvider>,
  ),
);
