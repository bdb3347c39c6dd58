const core = (names) => `export { ${names} } from 'sluice-elements/core';`;
const tags = (...names) => names.map((tag) => `import 'sluice-elements/${tag}';`).join('\n');

/** What users import, with the gzipped kB that CI allows for it and the `target` where it has one. */
export const IMPORTS = {
  debounce: { source: core('debounce'), budget: 0.74, target: 0.6 },
  throttle: { source: core('throttle'), budget: 0.76 },
  RequestQueue: { source: core('RequestQueue'), budget: 2.7 },
  RateLimiter: { source: core('RateLimiter'), budget: 3.3 },
  RetryPolicy: { source: core('RetryPolicy'), budget: 1.08 },
  RequestCache: { source: core('RequestCache'), budget: 3 },
  Paginator: { source: core('Paginator'), budget: 23.2 },
  traffic: { source: core('traffic'), budget: 17.9, target: 10 },
  '<lazy-img>': { source: tags('lazy-img'), budget: 25.2 },
  '<lazy-video>': { source: tags('lazy-video'), budget: 25.1 },
  '<lazy-content>': { source: tags('lazy-content'), budget: 27.5 },
  '<infinite-list>': { source: tags('infinite-list'), budget: 43.9 },
  '<debounced-input>': { source: tags('debounced-input'), budget: 8.7, target: 8 },
  '<throttled-scroll>': { source: tags('throttled-scroll'), budget: 6.1 },
  '<throttled-button>': { source: tags('throttled-button'), budget: 5.9 },
  '<traffic-policy>': { source: tags('traffic-policy'), budget: 21.6 },
  '<traffic-monitor>': { source: tags('traffic-monitor'), budget: 27.5 },
  'the four main tags': {
    source: tags('lazy-img', 'infinite-list', 'debounced-input', 'throttled-scroll'),
    budget: 53.2,
    target: 24,
  },
  everything: { source: "export * from 'sluice-elements';", budget: 65.2 },
};
