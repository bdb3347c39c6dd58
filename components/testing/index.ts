/*
 * Makes the tags work in jsdom and happy-dom, which lay nothing out and load no media. Each file in
 * this folder stands in for one thing that a browser provides. No other entry imports any of them.
 */
// This comes first, because the modules below use the shared `traffic` as they find it.
import './shared-traffic.js';
import { installClock } from './clock.js';
import { installCss } from './css.js';
import { installElementInternals } from './element-internals.js';
import { installImageRole } from './image-role.js';
import { installLazyLoading } from './lazy-loading.js';
import { installListLayout } from './list-layout.js';
import { installMedia } from './media.js';
import { installObservers } from './observers.js';
import { installGlobals } from './globals.js';
import { installRequest } from './request.js';
import { installScrolling } from './scrolling.js';
import { installShadowDom } from './shadow-dom.js';
import { installVisibility } from './visibility.js';

export { resetSluice, type ResetOptions } from './reset.js';

installClock();
// A setup file also runs before tests that have no DOM.
if (typeof document !== 'undefined') {
  installCss();
  installObservers();
  installGlobals();
  installRequest();
  installScrolling();
  installVisibility();
  installShadowDom();
  installElementInternals();
  installLazyLoading();
  installMedia();
  installImageRole();
  installListLayout();
}
