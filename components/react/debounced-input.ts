import { DebouncedInput as Element } from '../debounced-input/debounced-input.js';
import { wrap } from './wrap.js';

/** `<debounced-input>` as a React component. */
export const DebouncedInput = wrap('debounced-input', Element, {
  onDebouncedInput: 'debounced-input',
});
