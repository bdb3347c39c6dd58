/*
 * What the snippets on a reference page take for granted. A page needs an entry only if its snippets
 * use a name that they do not define, or a URL that the demo API does not have.
 *
 * - `globals` runs in the browser, and returns the names.
 * - `routes` is given the Express app, before the demo API.
 * - `html` replaces the markup above a script, as the page that the script runs in.
 */

/** Routes that answer `'METHOD /path'` with JSON: a value, or a function of the request. */
const answer = (bodies) => (app) => {
  for (const [route, body] of Object.entries(bodies)) {
    const [method, path] = route.split(' ');
    app[method.toLowerCase()](path, (request, response) => {
      request.resume();
      response.json(typeof body === 'function' ? body(request) : body);
    });
  }
};

const customer = (id) => ({ id, name: `Customer ${id}` });
const CUSTOMERS = [7, 8, 9].map(customer);

const getToken = () => ({ getToken: async () => 'token' });

export const SURROUNDINGS = {
  'docs/batch.md': {
    routes: answer({ 'POST /graphql': { data: { customers: CUSTOMERS } } }),
  },
  'docs/bulk.md': {
    globals: () => ({ orders: [{ id: 1 }], cancelButton: document.createElement('button') }),
    routes: answer({
      'GET /api/orders': { items: [{ id: 1 }], next: null },
      'POST /api/orders/:id/ship': {},
    }),
  },
  'docs/core.md': {
    globals: () => ({
      files: [new File([], 'lake.jpg')],
      makeThumbnail: async (file) => file,
      sendMessage: async () => {},
      connect: async () => ({}),
      loadUser: async (id) => ({ id }),
    }),
  },
  'docs/infinite-list.md': {
    globals: () => ({
      list: document.querySelector('infinite-list'),
      items: [{ id: 1, name: 'Mug', price: 12 }],
      total: 1,
      next: null,
    }),
  },
  'docs/infinite-pages.md': {
    routes: (app) =>
      app.get('/', ({ query }, response, next) =>
        query.page
          ? response.send('<infinite-pages id="shop"><ul><li class="product">Mug</li></ul>')
          : next(),
      ),
  },
  'docs/lanes.md': {
    globals: () => ({ orderIds: [1, 2, 3] }),
    routes: answer({
      'POST /api/orders/:id/ship': {},
      'GET /api/cart': {},
      'PUT /doc': {},
      'POST /doc/publish': {},
      'POST /api/drafts': {},
    }),
  },
  'docs/lazy-content.md': {
    globals: () => ({
      metric: undefined,
      components: { MetricTile: { props: ['metric'], template: '<p>{{ metric.name }}</p>' } },
    }),
  },
  'docs/lazy-video.md': {
    globals: () => ({ showNext() {} }),
  },
  'docs/paging.md': {
    globals: () => ({ query: '{ issues }' }),
    routes: answer({
      'POST /graphql': {
        data: { issues: { edges: [{ node: { id: 1 } }], pageInfo: { hasNextPage: false } } },
      },
    }),
  },
  'docs/react.md': {
    globals: () => ({ text: '', setText() {}, search() {} }),
  },
  'docs/templates.md': {
    globals: () => ({ list: document.createElement('infinite-list') }),
  },
  'docs/throttled-button.md': {
    globals: () => ({ button: document.querySelector('throttled-button'), save: async () => {} }),
  },
  'docs/tokens.md': { globals: getToken },
  'docs/traffic.md': {
    routes: answer({ 'POST /logout': {} }),
  },
  'docs/traffic-batch.md': {
    // The demo API has a deleted customer on its first page.
    routes: answer({
      'GET /api/customers': ({ query }) => query.ids.split(',').map(customer),
      'GET /api/customers/:id': ({ params }) => customer(params.id),
      'POST /api/customers/lookup': Array.from({ length: 2001 }, (_, id) => customer(id)),
    }),
  },
  'docs/traffic-policy.md': { globals: getToken },
  'docs/upload.md': {
    globals: () => ({
      file: new File(['Hello'], 'notes.txt'),
      bar: document.createElement('progress'),
      csrfToken: 'token',
    }),
    routes: answer({ 'POST /api/files': {} }),
  },
  'docs/vue.md': {
    globals: () => ({ text: '', search() {} }),
  },
};
