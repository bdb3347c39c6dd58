import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import { page } from './pages';

export const render = (search: string) => renderToString(createSSRApp(page(search)));
