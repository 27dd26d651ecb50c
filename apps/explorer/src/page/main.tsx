import { createRoot } from 'react-dom/client';
import { Explorer } from './explorer.js';
import { takeTokenFromLink } from './token.js';

takeTokenFromLink();
// Pasting the link into a tab that already shows this page changes only the fragment.
addEventListener('hashchange', () => {
  if (takeTokenFromLink()) location.reload();
});

createRoot(document.getElementById('root')!).render(<Explorer />);
