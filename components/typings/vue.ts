// Types the tags in Vue's templates. Opt in with `import type {} from 'sluice-elements/vue'`.
import type { HTMLAttributes, PublicProps } from 'vue';
import type { Tags } from './tags.js';

type PascalCase<Name extends string> = Name extends `${infer Word}-${infer Rest}`
  ? `${Capitalize<Word>}${PascalCase<Rest>}`
  : Capitalize<Name>;

/** Vue's checker looks for `@range-change` under `onRangeChange`. */
type Listeners<Type extends keyof HTMLElementEventMap> = {
  [Name in Type as `on${PascalCase<Name>}`]?: (event: HTMLElementEventMap[Name]) => void;
};

/** How the checker sees `v-model`, which at run time uses `value` and the `input` event. */
interface TextModel {
  modelValue?: string | number | null;
  modelModifiers?: Partial<Record<'trim' | 'number' | 'lazy', true>>;
  'onUpdate:modelValue'?: (value: string) => void;
}

type SluiceTags = {
  [Name in keyof Tags]: new () => Tags[Name]['element'] & {
    /** For checking templates only: the element has no such property. */
    $props: Omit<HTMLAttributes, keyof Tags[Name]['settings']> &
      PublicProps &
      Tags[Name]['settings'] &
      Listeners<Tags[Name]['events']> &
      (Name extends 'debounced-input' ? TextModel : unknown);
  };
};

declare module 'vue' {
  interface GlobalComponents extends SluiceTags {}
}
