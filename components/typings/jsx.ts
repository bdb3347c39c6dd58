// Types the bare tags in React's JSX. Opt in with `import type {} from 'sluice-elements/jsx'`.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { Tags } from './tags.js';

/** React hears a custom event only under its exact name, as in `onrange-change`. */
type Listeners<Type extends keyof HTMLElementEventMap> = {
  [Name in Type as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};

type StandardProps<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element>;

type SluiceTags = {
  [Name in keyof Tags]: Omit<StandardProps<Tags[Name]['element']>, keyof Tags[Name]['settings']> &
    Tags[Name]['settings'] &
    Listeners<Tags[Name]['events']>;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends SluiceTags {}
  }
}
