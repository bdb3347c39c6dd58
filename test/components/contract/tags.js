import { expect, nextFrame, oneEvent } from '@open-wc/testing';

/** More frames than any tag needs on a busy machine. Past it, a failure says what was awaited. */
const PATIENCE = 600;

export async function until(condition) {
  for (let frame = 0; !(await condition()); frame++) {
    if (frame === PATIENCE) throw new Error(`Never true: ${condition}`);
    await nextFrame();
  }
}

const reaches = (element, state) => until(() => element.matches(`:state(${state})`));
const inside = (element, selector) => element.shadowRoot.querySelector(selector);

async function typeInto(host, field, text) {
  const reported = oneEvent(host, 'debounced-input');
  field.value = text;
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  expect((await reported).detail.value).to.equal(text);
}

const debouncedInput = {
  tag: 'debounced-input',
  loose: [
    ['wait', ' 1.5 S ', 1500],
    ['min-length', ' 03 ', 3],
    ['sync-url', 'false', false],
  ],
  bad: [
    ['wait', 'soon'],
    ['max-wait', '-1'],
    ['min-length', '1.5'],
  ],
};

const throttledButton = {
  tag: 'throttled-button',
  attributes: { interval: '1h' },
  async works(host) {
    let passed = 0;
    host.addEventListener('throttled-click', () => passed++);
    const button = host.querySelector('button') ?? inside(host, 'button');
    host.release();
    button.click();
    button.click();
    expect(passed).to.equal(1);
  },
  kept: (host) => host.busy,
  change: [
    'disabled',
    '',
    (host) => (host.querySelector('button') ?? inside(host, 'button')).ariaDisabled,
  ],
  loose: [
    ['interval', '2 Seconds', 2000],
    ['type', ' BUTTON ', 'button'],
  ],
  bad: [
    ['interval', 'never'],
    ['type', 'link'],
  ],
};

/**
 * One working use of each tag, and of each shape that it has.
 * - `works` uses it, and resolves once it has done its job.
 * - `kept` is what a move must not lose.
 * - `change` is an attribute, a new value, and the condition that shows its effect.
 * - `loose` is attributes as people type them, with the value meant, and `bad` is mistakes.
 */
export const USES = {
  'lazy-img': {
    tag: 'lazy-img',
    attributes: {
      src: '/api/images/a',
      alt: 'A landscape',
      width: '40',
      height: '30',
      placeholder: '#ccc',
    },
    works: (host) => reaches(host, 'loaded'),
    kept: (host) => [host.img.currentSrc, host.matches(':state(loaded)')],
    change: ['src', '/api/images/b', (host) => host.img.currentSrc.endsWith('/b')],
    loose: [
      ['width', ' 80px ', 80],
      ['eager', 'FALSE', false],
    ],
    bad: [
      ['width', 'wide'],
      ['height', '-1'],
    ],
  },
  'lazy-video': {
    tag: 'lazy-video',
    attributes: { poster: '/api/images/a', width: '64', height: '36', muted: '', controls: '' },
    children: '<source src="/api/video.webm" type="video/webm">',
    works: (host) => reaches(host, 'loaded'),
    kept: (host) => [inside(host, 'video').currentSrc, host.matches(':state(loaded)')],
    change: ['loop', '', (host) => inside(host, 'video').loop],
    loose: [
      ['preload', ' None ', 'none'],
      ['height', '90PX', 90],
    ],
    bad: [
      ['preload', 'all'],
      ['width', 'wide'],
    ],
  },
  'lazy-content': {
    tag: 'lazy-content',
    attributes: { src: '/api/products/1' },
    children: '<template><p data-text="id"></p></template>',
    works: (host) => until(() => host.querySelector('p')?.textContent === '1'),
    kept: (host) => host.querySelector('p'),
    change: ['src', '/api/products/2', (host) => host.querySelector('p')?.textContent === '2'],
    loose: [['when', ' Idle ', 'idle']],
    bad: [['when', 'later']],
  },
  'infinite-list': {
    tag: 'infinite-list',
    attributes: {
      src: '/api/products?page={page}&limit={limit}',
      'page-size': '2',
      manual: '',
      label: 'Products',
    },
    children: '<template><p data-text="name"></p></template>',
    works: (host) => until(() => host.querySelectorAll('p').length === 2),
    kept: (host) => host.querySelector('p'),
    change: ['page-size', '3', (host) => host.querySelectorAll('p').length === 3],
    loose: [
      ['page-size', ' 5 ', 5],
      ['anchor', 'END', 'end'],
    ],
    bad: [
      ['page-size', '0'],
      ['anchor', 'middle'],
      ['columns', 'many'],
    ],
  },
  'infinite-pages': {
    tag: 'infinite-pages',
    attributes: { 'item-selector': 'li', manual: '' },
    children:
      '<ul><li>Lamp</li></ul><a rel="next" href="/test/components/contract/next.html">Next</a>',
    works: (host) => reaches(host, 'more'),
    kept: (host) => host.items,
    change: ['manual', 'false', (host) => host.items.length === 2],
    loose: [
      ['item-selector', ' li, .row ', 'li, .row'],
      ['sync-url', 'False', false],
    ],
    bad: [
      ['item-selector', '..product'],
      ['next-selector', 'a:next'],
    ],
  },
  'debounced-input, bare': {
    ...debouncedInput,
    attributes: { name: 'q', label: 'Search', value: 'lamp', wait: '1' },
    async works(host) {
      const field = inside(host, 'input');
      expect(field.value).to.match(/^lamp/);
      await typeInto(host, field, `${field.value}s`);
    },
    kept: (host) => host.value,
    change: ['placeholder', 'Find', (host) => inside(host, 'input').placeholder === 'Find'],
  },
  'debounced-input, wrapping': {
    ...debouncedInput,
    attributes: { value: 'lamp', wait: '1' },
    children: '<form><label>Search <input name="q"></label></form>',
    async works(host) {
      const field = host.querySelector('input');
      expect([field.value.slice(0, 4), inside(host, 'input')]).to.eql(['lamp', null]);
      await typeInto(host, field, `${field.value}s`);
    },
    kept: (host) => host.value,
    change: ['value', 'desk', (host) => host.querySelector('input').value === 'desk'],
  },
  'throttled-scroll': {
    tag: 'throttled-scroll',
    attributes: { interval: 'frame', tabindex: '0' },
    children: '<p>Text</p>'.repeat(20),
    async works(host) {
      host.scrollTop += 10;
      await until(() => host.progress > 0);
    },
    kept: (host) => host.scrollTop,
    change: ['threshold', '5000', (host) => host.matches(':state(at-end)')],
    loose: [
      ['interval', '0.25 s', 250],
      ['threshold', ' 20 PX', 20],
      ['axis', 'Horizontal', 'horizontal'],
    ],
    bad: [
      ['interval', 'often'],
      ['threshold', '10%'],
      ['axis', 'z'],
    ],
  },
  'throttled-button, bare': { ...throttledButton, children: 'Pay' },
  'throttled-button, wrapping': {
    ...throttledButton,
    children: '<span><button>Pay</button></span>',
  },
  'traffic-batch': {
    tag: 'traffic-batch',
    attributes: { match: '/api/customers/{id}', src: '/api/customers?ids={ids}' },
    works: (host) => reaches(host, 'active'),
    kept: (host) => host.matches(':state(active)'),
    change: ['disabled', '', (host) => !host.matches(':state(active)')],
    loose: [
      ['max', ' 020 ', 20],
      ['item-key', ' uuid ', 'uuid'],
    ],
    bad: [
      ['max', '0'],
      ['max', 'many'],
    ],
  },
  'traffic-policy': {
    tag: 'traffic-policy',
    attributes: { match: '/api/echo', concurrency: '2' },
    works: (host) => reaches(host, 'active'),
    kept: (host) => host.matches(':state(active)'),
    change: [
      'headers',
      'X-Seen: yes',
      async (host) => {
        const { traffic } = await import('../../../core/index.ts');
        await host.updateComplete;
        return (await (await traffic.fetch('/api/echo')).json()).headers['x-seen'] === 'yes';
      },
    ],
    loose: [
      ['timeout', ' 2 S', 2000],
      ['retries', ' 0 ', 0],
    ],
    bad: [
      ['rate', 'fast'],
      ['concurrency', '0'],
      ['ttl', 'long'],
    ],
  },
  'traffic-monitor': {
    tag: 'traffic-monitor',
    attributes: { labels: '{"heading": "Requests"}' },
    works: (host) => until(() => inside(host, '[part~=header]')?.textContent.includes('Requests')),
    kept: (host) => inside(host, '[part~=header]'),
    change: ['collapsed', '', (host) => host.matches(':state(collapsed)')],
    loose: [['floating', ' False ', false]],
    bad: [['labels', '{heading']],
  },
};

export function markupOf({ tag, attributes, children = '' }) {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}='${value}'`);
  return `<${tag}${written.join('')}>${children}</${tag}>`;
}

export const propertyOf = (attribute) =>
  attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** Uses the element where it stands: lazy ones act only on screen, and a scroller needs a size. */
export async function exercise(use, host) {
  if (use.tag === 'throttled-scroll') host.style.height = '60px';
  await host.updateComplete;
  host.scrollIntoView();
  await use.works(host);
}
