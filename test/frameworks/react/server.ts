import { renderToString } from 'react-dom/server';
import { page } from './pages';

export const render = (search: string) => renderToString(page(search));
