import { define } from '../base/define.js';
import { ThrottledButton } from './throttled-button.js';

define('throttled-button', ThrottledButton);

export * from './throttled-button.js';
