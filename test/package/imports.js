const core = (names) => `export { ${names} } from 'sluice-elements/core';`;
const tags = (...names) => names.map((tag) => `import 'sluice-elements/${tag}';`).join('\n');

/** What users import, with the gzipped kB that CI allows for it and the `target` where it has one. */
export const IMPORTS = {
  debounce: { source: core('debounce'), budget: 0.6, target: 0.6 },
  throttle: { source: core('throttle'), budget: 99 },
  RequestQueue: { source: core('RequestQueue'), budget: 99 },
  RateLimiter: { source: core('RateLimiter'), budget: 99 },
  RetryPolicy: { source: core('RetryPolicy'), budget: 99 },
  RequestCache: { source: core('RequestCache'), budget: 99 },
  Paginator: { source: core('Paginator'), budget: 99 },
  traffic: { source: core('traffic'), budget: 10, target: 10 },
  '<lazy-img>': { source: tags('lazy-img'), budget: 99 },
  '<lazy-video>': { source: tags('lazy-video'), budget: 99 },
  '<lazy-content>': { source: tags('lazy-content'), budget: 99 },
  '<infinite-list>': { source: tags('infinite-list'), budget: 99 },
  '<debounced-input>': { source: tags('debounced-input'), budget: 8, target: 8 },
  '<throttled-scroll>': { source: tags('throttled-scroll'), budget: 99 },
  '<throttled-button>': { source: tags('throttled-button'), budget: 99 },
  '<traffic-policy>': { source: tags('traffic-policy'), budget: 99 },
  '<traffic-monitor>': { source: tags('traffic-monitor'), budget: 99 },
  'the four main tags': {
    source: tags('lazy-img', 'infinite-list', 'debounced-input', 'throttled-scroll'),
    budget: 24,
    target: 24,
  },
  everything: { source: "export * from 'sluice-elements';", budget: 99 },
};
