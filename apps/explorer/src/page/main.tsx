import { currentSession, startSession, watchToken } from '@berth/browser-session';
import { createRoot } from 'react-dom/client';
import { Explorer } from './explorer.js';

startSession(import.meta.url, () => {
  const root = createRoot(document.getElementById('root')!);
  root.render(<Explorer />);

  // GraphiQL keeps queries, results and history in its modules, which only a new page is rid of.
  let shownIn = currentSession();
  watchToken(() => {
    const session = currentSession();
    if (shownIn !== undefined && session !== shownIn) {
      root.unmount();
      location.reload();
    }
    shownIn = session;
  });
});
