// Written by `npm run generate` from the elements' JSDoc.
import type { DebouncedInput } from '../debounced-input/debounced-input.js';
import type { InfiniteList } from '../infinite-list/infinite-list.js';
import type { InfinitePages } from '../infinite-pages/infinite-pages.js';
import type { LazyContent } from '../lazy-content/lazy-content.js';
import type { LazyImg } from '../lazy-img/lazy-img.js';
import type { LazyVideo } from '../lazy-video/lazy-video.js';
import type { ThrottledButton } from '../throttled-button/throttled-button.js';
import type { ThrottledScroll } from '../throttled-scroll/throttled-scroll.js';
import type { TrafficBatch } from '../traffic-batch/traffic-batch.js';
import type { TrafficMonitor } from '../traffic-monitor/traffic-monitor.js';
import type { TrafficPolicy } from '../traffic-policy/traffic-policy.js';

/** For each tag: its class, the attributes and properties that a template sets, and its events. */
export interface Tags {
  'debounced-input': {
    element: DebouncedInput;
    settings: {
      /** How long typing must pause. */
      wait?: DebouncedInput['wait'] | string | number;
      /** The longest that continuous typing can delay a report. */
      'max-wait'?: string | number;
      /** Shorter text counts as empty. */
      'min-length'?: string | number;
      /** The id of the `<infinite-list>` or `<infinite-pages>` to filter. */
      for?: DebouncedInput['for'] | string | number;
      /** Keeps the values in the address. */
      'sync-url'?: boolean | '';
      /** The parameters that a search removes from the address, in place of the usual page numbers and cursors. */
      'page-params'?: string | number;
      /** The name of the built-in field, or of a wrapped control that has none. */
      name?: DebouncedInput['name'] | string | number;
      /** The main control's value, and what the built-in field resets to. */
      value?: DebouncedInput['value'] | string | number;
      /** For the built-in field. */
      placeholder?: DebouncedInput['placeholder'] | string | number;
      /** The accessible name of the built-in field, where there is no `<label>`. */
      label?: DebouncedInput['label'] | string | number;
      /** For the built-in field. */
      type?: DebouncedInput['type'] | string | number;
      /** For the built-in field. */
      autocomplete?: DebouncedInput['autocomplete'] | string | number;
      /** For the built-in field. */
      required?: DebouncedInput['required'] | boolean | '';
      /** For the built-in field. */
      readonly?: boolean | '';
      /** For the built-in field. */
      disabled?: DebouncedInput['disabled'] | boolean | '';
      /** The longest that continuous typing can delay a report. */
      maxWait?: DebouncedInput['maxWait'] | string | number;
      /** Shorter text counts as empty. */
      minLength?: DebouncedInput['minLength'] | string | number;
      /** Keeps the values in the address. */
      syncUrl?: DebouncedInput['syncUrl'] | boolean | '';
      /** The parameters that a search removes from the address, in place of the usual page numbers and cursors. */
      pageParams?: DebouncedInput['pageParams'] | string | number;
      /** For the built-in field. */
      readOnly?: DebouncedInput['readOnly'] | boolean | '';
    };
    events: 'debounced-input';
  };
  'infinite-list': {
    element: InfiniteList;
    settings: {
      /** The URL to load pages from. It may contain `{page}`, `{offset}`, `{limit}` and `{cursor}`. */
      src?: InfiniteList['src'] | string | number;
      /** Query parameters for every request. Changing them reloads the list. */
      params?: InfiniteList['params'] | string | number;
      /** How many items to request per page: the value of `{limit}`. */
      'page-size'?: string | number;
      /** The number of the first page: the first value of `{page}`. */
      'first-page'?: string | number;
      /** The path to each item's unique id. */
      'item-key'?: string | number;
      /** The path to the array of items in a response. Needed only if the list cannot find it. */
      'items-path'?: string | number;
      /** The path to the next URL, cursor or "has more" flag in a response. */
      'next-path'?: string | number;
      /** The path to the total number of items in a response. */
      'total-path'?: string | number;
      /** The `credentials` option of `fetch`, for requests to the origin of `src`. */
      credentials?: InfiniteList['credentials'] | 'same-origin' | 'include' | 'omit';
      /** The time limit for each attempt to load a page. The default does not apply to a `source`. */
      timeout?: InfiniteList['timeout'] | string | number;
      /** The id of a `<template>` to use for rows, instead of a child template. */
      template?: InfiniteList['template'] | string | number;
      /** Sizes the scrollbar for all items and loads only the pages in view. Needs `{page}` or `{offset}`, and a total. */
      sparse?: InfiniteList['sparse'] | boolean | '';
      /** `virtual` renders only the rows near the viewport. `masonry` also puts each in the shortest column. `flow` renders every row and leaves the layout to your CSS. */
      layout?: InfiniteList['layout'] | 'virtual' | 'masonry' | 'flow';
      /** The path to a value in each item. Consecutive items with the same value get a sticky heading. */
      'group-by'?: string | number;
      /** The number of columns, or a minimum column width such as `200px`. */
      columns?: InfiniteList['columns'] | string | number;
      /** Scrolls horizontally, in the direction of the text. */
      horizontal?: InfiniteList['horizontal'] | boolean | '';
      /** With `end`, the list works like a chat: it starts at the bottom, loads upward and scrolls to new rows. */
      anchor?: InfiniteList['anchor'] | 'start' | 'end';
      /** With `anchor="end"`, the order of the items within each page. */
      'page-order'?: 'newest-first' | 'oldest-first';
      /** Shows a "Load more" button instead of loading pages on scroll. */
      manual?: InfiniteList['manual'] | boolean | '';
      /** The list's accessible name. */
      label?: InfiniteList['label'] | string | number;
      /** A function that loads a page, used instead of `src`. Assigning a new function does not reload the list. */
      source?: InfiniteList['source'];
      /** A first page that your server has already fetched, as `{ items, total, next }`. It applies to the list's first query only. */
      initialPage?: InfiniteList['initialPage'];
      /** How many items to request per page: the value of `{limit}`. */
      pageSize?: InfiniteList['pageSize'] | string | number;
      /** The number of the first page: the first value of `{page}`. */
      firstPage?: InfiniteList['firstPage'] | string | number;
      /** The path to each item's unique id. */
      itemKey?: InfiniteList['itemKey'] | string | number;
      /** The path to the array of items in a response. Needed only if the list cannot find it. */
      itemsPath?: InfiniteList['itemsPath'] | string | number;
      /** The path to the next URL, cursor or "has more" flag in a response. */
      nextPath?: InfiniteList['nextPath'] | string | number;
      /** The path to the total number of items in a response. */
      totalPath?: InfiniteList['totalPath'] | string | number;
      /** The path to a value in each item. Consecutive items with the same value get a sticky heading. */
      groupBy?: InfiniteList['groupBy'] | string | number;
      /** With `anchor="end"`, the order of the items within each page. */
      pageOrder?: InfiniteList['pageOrder'] | 'newest-first' | 'oldest-first';
      /** The loaded items. Set it to show an array, which the list does not copy or modify. */
      items?: InfiniteList['items'];
    };
    events: 'range-change' | 'page-load' | 'page-error' | 'list-end';
  };
  'infinite-pages': {
    element: InfinitePages;
    settings: {
      /** Matches the items, here and in the pages that are fetched. */
      'item-selector'?: string | number;
      /** Matches the link to the next page, inside the tag or outside. By default, an `<a>` or `<link>` with `rel="next"`. */
      'next-selector'?: string | number;
      /** The same for the page before. By default, `rel="prev"`. */
      'prev-selector'?: string | number;
      /** Keeps the address on the page in view, and returns there after Back or a reload. */
      'sync-url'?: boolean | '';
      /** Loads a page only when the reader presses the link or "Load more". */
      manual?: InfinitePages['manual'] | boolean | '';
      /** Matches the items, here and in the pages that are fetched. */
      itemSelector?: InfinitePages['itemSelector'] | string | number;
      /** Matches the link to the next page, inside the tag or outside. By default, an `<a>` or `<link>` with `rel="next"`. */
      nextSelector?: InfinitePages['nextSelector'] | string | number;
      /** The same for the page before. By default, `rel="prev"`. */
      prevSelector?: InfinitePages['prevSelector'] | string | number;
      /** Keeps the address on the page in view, and returns there after Back or a reload. */
      syncUrl?: InfinitePages['syncUrl'] | boolean | '';
    };
    events: 'page-load' | 'page-error' | 'list-end';
  };
  'lazy-content': {
    element: LazyContent;
    settings: {
      /** What it waits for. */
      when?: LazyContent['when'] | 'visible' | 'idle' | 'interaction';
      /** The URL of JSON to bind into the template. */
      src?: LazyContent['src'] | string | number;
      /** The id of a `<template>` to use in place of a child. */
      template?: LazyContent['template'] | string | number;
      /** Loads at once, whatever `when` says. */
      eager?: LazyContent['eager'] | boolean | '';
    };
    events: 'lazy-load' | 'lazy-error';
  };
  'lazy-img': {
    element: LazyImg;
    settings: {
      /** The image's URL. */
      src?: LazyImg['src'] | string | number;
      /** Candidates by width or density, as on `<img>`. */
      srcset?: LazyImg['srcset'] | string | number;
      /** As on `<img>`. `auto` means the element's own width, in every browser. */
      sizes?: LazyImg['sizes'] | string | number;
      /** The text alternative, also shown if the image fails. */
      alt?: LazyImg['alt'] | string | number;
      /** The width in pixels, unless CSS sets one. */
      width?: LazyImg['width'] | string | number;
      /** With `width`, gives the shape that is reserved until it loads. */
      height?: LazyImg['height'] | string | number;
      /** A colour, a gradient or a tiny image's URL, shown until it loads. */
      placeholder?: LazyImg['placeholder'] | string | number;
      /** Loads at once with no fade, wherever it is. */
      eager?: LazyImg['eager'] | boolean | '';
      /** As on `<img>`. Needed only to read the pixels. */
      crossorigin?: string | number;
      /** As on `<img>`. */
      referrerpolicy?: string | number;
      /** As on `<img>`. Without it, `high` on screen and `low` ahead. */
      fetchpriority?: string | number;
      /** As on `<img>`. */
      decoding?: LazyImg['decoding'] | string | number;
      /** As on `<img>`. Needed only to read the pixels. */
      crossOrigin?: LazyImg['crossOrigin'] | string | number;
      /** As on `<img>`. */
      referrerPolicy?: LazyImg['referrerPolicy'] | string | number;
      /** As on `<img>`. Without it, `high` on screen and `low` ahead. */
      fetchPriority?: LazyImg['fetchPriority'] | string | number;
    };
    events: 'lazy-load' | 'lazy-error';
  };
  'lazy-video': {
    element: LazyVideo;
    settings: {
      /** The video's URL. `<source>` and `<track>` children work as in `<video>`. */
      src?: LazyVideo['src'] | string | number;
      /** An image shown until it plays, fetched only when near. */
      poster?: LazyVideo['poster'] | string | number;
      /** The width in pixels, unless CSS sets one. */
      width?: LazyVideo['width'] | string | number;
      /** With `width`, gives the shape that is reserved until it loads. */
      height?: LazyVideo['height'] | string | number;
      /** Plays while visible, unless the viewer has paused it. */
      autoplay?: LazyVideo['autoplay'] | boolean | '';
      /** How much is fetched once near. */
      preload?: LazyVideo['preload'] | 'metadata' | 'none' | 'auto';
      /** Loads at once, and is never released. */
      eager?: LazyVideo['eager'] | boolean | '';
      /** As on `<video>`. */
      controls?: LazyVideo['controls'] | boolean | '';
      /** As on `<video>`. */
      loop?: LazyVideo['loop'] | boolean | '';
      /** As on `<video>`. Browsers autoplay only muted video. */
      muted?: LazyVideo['muted'] | boolean | '';
      /** As on `<video>`. */
      playsinline?: boolean | '';
      /** As on `<video>`. */
      crossorigin?: string | number;
      /** As on `<video>`. */
      controlslist?: string | number;
      /** As on `<video>`. */
      disablepictureinpicture?: boolean | '';
      /** As on `<video>`. */
      disableremoteplayback?: boolean | '';
      /** As on `<video>`. */
      playsInline?: LazyVideo['playsInline'] | boolean | '';
      /** As on `<video>`. */
      crossOrigin?: LazyVideo['crossOrigin'] | string | number;
      /** As on `<video>`. */
      controlsList?: LazyVideo['controlsList'] | string | number;
      /** As on `<video>`. */
      disablePictureInPicture?: LazyVideo['disablePictureInPicture'] | boolean | '';
      /** As on `<video>`. */
      disableRemotePlayback?: LazyVideo['disableRemotePlayback'] | boolean | '';
    };
    events: 'lazy-load' | 'lazy-error';
  };
  'throttled-button': {
    element: ThrottledButton;
    settings: {
      /** How long the button stays busy after a click. */
      interval?: ThrottledButton['interval'] | string | number;
      /** The longest that it stays busy while a posted form waits for the next page. */
      'navigation-timeout'?: string | number;
      /** What screen readers hear while it waits for a promise or the next page. The default is "Working…", in the page's language. */
      'busy-label'?: string | number;
      /** Whether the built-in button submits the form. */
      type?: ThrottledButton['type'] | 'submit' | 'button';
      /** Ignores every click. */
      disabled?: ThrottledButton['disabled'] | boolean | '';
      /** The longest that it stays busy while a posted form waits for the next page. */
      navigationTimeout?: ThrottledButton['navigationTimeout'] | string | number;
      /** What screen readers hear while it waits for a promise or the next page. The default is "Working…", in the page's language. */
      busyLabel?: ThrottledButton['busyLabel'] | string | number;
    };
    events: 'throttled-click' | 'throttled-error';
  };
  'throttled-scroll': {
    element: ThrottledScroll;
    settings: {
      /** The minimum time between events, or `frame` for every frame. */
      interval?: ThrottledScroll['interval'] | string | number;
      /** `window`, or the id of a scroller. Without it, it scrolls its own content. */
      target?: ThrottledScroll['target'] | string | number;
      /** What progress and the ends refer to. `auto` is vertical unless only the other way scrolls. */
      axis?: ThrottledScroll['axis'] | 'auto' | 'vertical' | 'horizontal';
      /** Pixels from an end at which it counts as reached. */
      threshold?: ThrottledScroll['threshold'] | string | number;
    };
    events: 'throttled-scroll' | 'reach-start' | 'reach-end';
  };
  'traffic-batch': {
    element: TrafficBatch;
    settings: {
      /** The URL of one item, such as `/api/customers/{id}`. */
      match?: TrafficBatch['match'] | string | number;
      /** The URL of several items, such as `/api/customers?ids={ids}`. */
      src?: TrafficBatch['src'] | string | number;
      /** The most ids in one batch. */
      max?: TrafficBatch['max'] | string | number;
      /** The path of an item's id. */
      'item-key'?: string | number;
      /** The path of the items in the answer. By default, they are found automatically. */
      'items-path'?: string | number;
      /** Turns batching off, so that each call is a request of its own. */
      disabled?: TrafficBatch['disabled'] | boolean | '';
      /** The path of an item's id. */
      itemKey?: TrafficBatch['itemKey'] | string | number;
      /** The path of the items in the answer. By default, they are found automatically. */
      itemsPath?: TrafficBatch['itemsPath'] | string | number;
    };
    events: never;
  };
  'traffic-monitor': {
    element: TrafficMonitor;
    settings: {
      /** Stays in the corner of the window, above the page. */
      floating?: TrafficMonitor['floating'] | boolean | '';
      /** Shows only the header, and goes on recording. */
      collapsed?: TrafficMonitor['collapsed'] | boolean | '';
      /** Keeps the picture still, and goes on recording. */
      paused?: TrafficMonitor['paused'] | boolean | '';
      /** Shows query strings, which may hold tokens or personal data. */
      'show-query'?: boolean | '';
      /** Replaces built-in texts for this element: a JSON object such as `{"heading": "API"}`. */
      labels?: TrafficMonitor['labels'] | string | number;
      /** Shows query strings, which may hold tokens or personal data. */
      showQuery?: TrafficMonitor['showQuery'] | boolean | '';
      /** The instance to watch. Default: the page's shared one. */
      traffic?: TrafficMonitor['traffic'];
    };
    events: never;
  };
  'traffic-policy': {
    element: TrafficPolicy;
    settings: {
      /** An origin and whole path segments, such as `/api`. Without it, every URL. */
      match?: TrafficPolicy['match'] | string | number;
      /** The most requests in flight at once. By default, it is learned from the server. */
      concurrency?: TrafficPolicy['concurrency'] | string | number;
      /** A ceiling for all the site's tabs together, such as `10/s` or `10/s, 300/5m`. By default, it is learned from the server. */
      rate?: TrafficPolicy['rate'] | string | number;
      /** Further attempts after a failure. */
      retries?: TrafficPolicy['retries'] | string | number;
      /** Statuses that mean "not processed", after which even a POST is sent again, or `none`. */
      refusals?: TrafficPolicy['refusals'] | string | number;
      /** The limit on one attempt, from sending to the end of the body. */
      timeout?: TrafficPolicy['timeout'] | string | number;
      /** How long requests wait through an outage before they fail. */
      'outage-timeout'?: string | number;
      /** The longest `Retry-After` or quota reset that requests wait for. May be `Infinity`. */
      'max-wait'?: string | number;
      /** How long a successful GET is cached in the page. May be `Infinity`. */
      ttl?: TrafficPolicy['ttl'] | string | number;
      /** How long past its `ttl` an answer is served while a new one is fetched. */
      'stale-while-revalidate'?: string | number;
      /** How long past its `ttl` an answer is served when a new one cannot be had. */
      'stale-if-error'?: string | number;
      /** Added to each attempt: a JSON object, or `Name: value` on each line. */
      headers?: TrafficPolicy['headers'] | string | number;
      /** How long requests wait through an outage before they fail. */
      outageTimeout?: TrafficPolicy['outageTimeout'] | string | number;
      /** The longest `Retry-After` or quota reset that requests wait for. May be `Infinity`. */
      maxWait?: TrafficPolicy['maxWait'] | string | number;
      /** How long past its `ttl` an answer is served while a new one is fetched. */
      staleWhileRevalidate?: TrafficPolicy['staleWhileRevalidate'] | string | number;
      /** How long past its `ttl` an answer is served when a new one cannot be had. */
      staleIfError?: TrafficPolicy['staleIfError'] | string | number;
      /** Gets new credentials after a 401. Requests wait for it, and are then sent once more. */
      renew?: TrafficPolicy['renew'];
    };
    events: never;
  };
}
