const core = (names) => `export { ${names} } from 'sluice-elements/core';`;
const tags = (...names) => names.map((tag) => `import 'sluice-elements/${tag}';`).join('\n');

/** What users import, with the gzipped kB that CI allows for it and the `target` where it has one. */
export const IMPORTS = {
  debounce: { source: core('debounce'), budget: 0.74 },
  throttle: { source: core('throttle'), budget: 0.76 },
  RequestQueue: { source: core('RequestQueue'), budget: 2.9 },
  RateLimiter: { source: core('RateLimiter'), budget: 3.4 },
  RetryPolicy: { source: core('RetryPolicy'), budget: 1.21 },
  RequestCache: { source: core('RequestCache'), budget: 3.3 },
  Paginator: { source: core('Paginator'), budget: 36.6 },
  traffic: { source: core('traffic'), budget: 28.4, target: 19 },
  batch: { source: core('batch'), budget: 33.2 },
  bulk: { source: core('bulk'), budget: 31.9 },
  upload: { source: core('upload'), budget: 29.3 },
  '<lazy-img>': { source: tags('lazy-img'), budget: 33.4, target: 16 },
  '<lazy-video>': { source: tags('lazy-video'), budget: 32.3 },
  '<lazy-content>': { source: tags('lazy-content'), budget: 40.8 },
  '<infinite-list>': { source: tags('infinite-list'), budget: 71.4 },
  '<infinite-pages>': { source: tags('infinite-pages'), budget: 43.3 },
  '<debounced-input>': { source: tags('debounced-input'), budget: 9.9, target: 8 },
  '<throttled-scroll>': { source: tags('throttled-scroll'), budget: 6.2 },
  '<throttled-button>': { source: tags('throttled-button'), budget: 7.4 },
  '<traffic-policy>': { source: tags('traffic-policy'), budget: 32.2 },
  '<traffic-batch>': { source: tags('traffic-batch'), budget: 36.5 },
  '<traffic-monitor>': { source: tags('traffic-monitor'), budget: 42.2 },
  'the four main tags': {
    source: tags('lazy-img', 'infinite-list', 'debounced-input', 'throttled-scroll'),
    budget: 85.7,
    target: 55,
  },
  everything: { source: "export * from 'sluice-elements';", budget: 117.2 },
};

/** The gzipped kB that CI allows for all that dist/auto.js fetches on a page with only this tag. */
export const AUTO_BUDGETS = { 'lazy-img': 39, 'throttled-button': 13.8 };
