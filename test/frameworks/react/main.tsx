import { createRoot, hydrateRoot } from 'react-dom/client';
import { page } from './pages';

const root = document.getElementById('root')!;
// The tests choose the moment of hydration.
if (root.firstChild)
  root.addEventListener('hydrate', () => hydrateRoot(root, page(location.search)));
else createRoot(root).render(page(location.search));
