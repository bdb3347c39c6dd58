import { createApp, createSSRApp } from 'vue';
import { page } from './pages';

const root = document.getElementById('root')!;
// The tests choose the moment of hydration.
if (root.firstChild)
  root.addEventListener('hydrate', () => createSSRApp(page(location.search)).mount(root));
else createApp(page(location.search)).mount(root);
