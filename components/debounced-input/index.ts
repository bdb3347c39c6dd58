import { define } from '../base/define.js';
import { DebouncedInput } from './debounced-input.js';

define('debounced-input', DebouncedInput);

export * from './debounced-input.js';
