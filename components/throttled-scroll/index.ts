import { define } from '../base/define.js';
import { ThrottledScroll } from './throttled-scroll.js';

define('throttled-scroll', ThrottledScroll);

export * from './throttled-scroll.js';
