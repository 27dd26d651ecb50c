import { currentToken, startSession, watchToken } from '@berth/browser-session';
import { createRoot } from 'react-dom/client';
import { Explorer } from './explorer.js';

startSession();
const root = createRoot(document.getElementById('root')!);
root.render(<Explorer />);

// GraphiQL keeps queries, results and history in its modules, which only a new page is rid of.
let shownWith = currentToken();
watchToken(() => {
  const token = currentToken();
  if (shownWith !== undefined && token !== shownWith) {
    root.unmount();
    location.reload();
  }
  shownWith = token;
});
