import { StrictMode } from 'react';
import { App } from './App';
import { Controls } from './Controls';
import { Tags } from './Tags';

export function page(search: string) {
  const Page = { '?controls': Controls, '?tags': Tags }[search] ?? App;
  return (
    <StrictMode>
      <Page />
    </StrictMode>
  );
}
