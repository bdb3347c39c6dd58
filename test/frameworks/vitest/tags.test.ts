import { fireEvent, screen } from '@testing-library/dom';
import 'sluice-elements';
import { traffic } from 'sluice-elements';
import type {
  DebouncedInput,
  InfinitePages,
  LazyImg,
  ThrottledScroll,
  TrafficMonitor,
} from 'sluice-elements';
import { describe, expect, test, vi } from 'vitest';
import { mount, next } from './mount';
import { stubProducts } from './stub-products';

describe('<lazy-img>', () => {
  test('is found as an image, by its role or its text', async () => {
    const image = mount('<lazy-img src="/a.jpg" alt="A lamp" placeholder="/tiny.jpg"></lazy-img>');
    await next(image, 'lazy-load');
    expect(screen.getByRole('img', { name: 'A lamp' })).toBe(image);
    expect(screen.getByAltText('A lamp').getAttribute('src')).toBe('/a.jpg');
    expect(image.matches(':state(loaded)')).toBe(true);
  });

  test('follows its properties, and is decoration without a text', async () => {
    const image = mount<LazyImg>('<lazy-img></lazy-img>');
    Object.assign(image, { src: '/a.jpg', alt: 'A lamp' });
    expect((await screen.findByAltText('A lamp')).getAttribute('src')).toBe('/a.jpg');
    Object.assign(image, { src: '/b.jpg', alt: '' });
    await next(image, 'lazy-load');
    expect(screen.queryByRole('img')).toBeNull();
    expect(image.getAttribute('src')).toBe('/b.jpg');
  });
});

test('<lazy-img> leaves the <img> that it is around to be found', async () => {
  const wrapper = mount('<lazy-img><img src="/a.jpg" loading="lazy" alt="A lamp" /></lazy-img>');
  await next(wrapper, 'lazy-load');
  expect(screen.getByRole('img', { name: 'A lamp' })).toBe(wrapper.firstElementChild);
  expect(screen.getByAltText('A lamp')).toBe(wrapper.firstElementChild);
});

test.each(['', 'sync-url', 'manual'])(
  '<infinite-pages %s> loads a page when asked',
  async (attribute) => {
    vi.useFakeTimers();
    const pageOf = (number: number) => `
    <infinite-pages item-selector="li" ${attribute}>
      <ul><li><a href="item-${number}">Item ${number}</a></li></ul>
      ${number < 3 ? `<a rel="next" href="/?page=${number + 1}">Next</a>` : ''}
    </infinite-pages>`;
    vi.stubGlobal('fetch', async ({ url }: Request) => {
      const headers = { 'Content-Type': 'text/html' };
      return new Response(pageOf(Number(new URL(url).searchParams.get('page'))), { headers });
    });
    const pages = mount<InfinitePages>(pageOf(1));
    for (const count of [1, 2, 3]) {
      await vi.advanceTimersByTimeAsync(5000);
      expect(screen.getAllByRole('listitem')).toHaveLength(count);
      if (count === 1) screen.getByRole('link', { name: 'Next' }).click();
      else pages.loadMore();
    }
    expect(pages.items.map((item) => item.textContent)).toEqual(['Item 1', 'Item 2', 'Item 3']);
    expect(pages.state).toBe('end');
  },
);

test('<lazy-video> loads', async () => {
  const video = mount('<lazy-video src="/a.mp4" poster="/a.jpg" autoplay muted></lazy-video>');
  await next(video, 'lazy-load');
  expect(video.matches(':state(loaded)')).toBe(true);
});

describe('<lazy-content>', () => {
  test.each(['visible', 'idle'])('with when="%s" loads with no timer', async (when) => {
    vi.useFakeTimers();
    stubProducts();
    const content = mount(`
      <lazy-content when="${when}" src="/api/products"><template><p data-text="{total} products"></p></template></lazy-content>`);
    await next(content, 'lazy-load');
    expect(content.textContent).toBe('50 products');
  });

  test('with when="interaction" waits for a click', async () => {
    vi.useFakeTimers();
    const content = mount(`
      <lazy-content when="interaction">
        <button slot="placeholder">Show</button><template><a href="/map">Map</a></template>
      </lazy-content>`);
    await vi.advanceTimersByTimeAsync(5000);
    expect(screen.queryByRole('link')).toBeNull();
    screen.getByRole('button').click();
    await next(content, 'lazy-load');
    expect(screen.getByRole('link').textContent).toBe('Map');
  });
});

describe('<debounced-input>', () => {
  test('filters a list, and writes the address', async () => {
    stubProducts();
    mount(`
      <debounced-input for="products" sync-url><input name="q" /></debounced-input>
      <infinite-list id="products" src="/api/products?page={page}&limit={limit}">
        <template><p data-text="name"></p></template>
      </infinite-list>`);
    await screen.findByText('Lamp 1');
    fireEvent.input(screen.getByRole('textbox'), { target: { value: 'lamp' } });
    await screen.findByText('Lamp 41');
    expect(location.search).toBe('?q=lamp');
    history.replaceState(null, '', '/');
  });

  test('has a field of its own, with a label, a form and validity', async () => {
    const form = mount(`
      <form><label for="q">Search</label><debounced-input id="q" required></debounced-input></form>`);
    const input = form.querySelector('debounced-input') as DebouncedInput;
    await input.updateComplete;
    expect([input.form?.localName, input.checkValidity()]).toEqual(['form', false]);
    fireEvent.input(input.shadowRoot!.querySelector('input')!, { target: { value: 'lamp' } });
    expect((await next(input, 'debounced-input')).detail.value).toBe('lamp');
    expect(input.checkValidity()).toBe(true);
  });
});

test('<throttled-button> lets one click through in each interval', async () => {
  vi.useFakeTimers();
  const form = mount('<form><throttled-button><button>Pay</button></throttled-button></form>');
  const submit = vi.fn((event: Event) => event.preventDefault());
  form.addEventListener('submit', submit);
  await vi.advanceTimersByTimeAsync(0);
  for (const [wait, submits] of [
    [0, 1],
    [999, 1],
    [1, 2],
  ]) {
    await vi.advanceTimersByTimeAsync(wait);
    screen.getByRole('button').click();
    expect(submit).toHaveBeenCalledTimes(submits);
  }
});

describe('<throttled-scroll>', () => {
  test('reports a scroll once the test has given it a size', async () => {
    const box = mount<ThrottledScroll>('<throttled-scroll><p>Terms</p></throttled-scroll>');
    const sizes = { clientWidth: 100, clientHeight: 100, scrollHeight: 300 };
    for (const [name, value] of Object.entries(sizes)) Object.defineProperty(box, name, { value });
    await box.updateComplete;
    const report = next(box, 'throttled-scroll');
    fireEvent.scroll(box, { target: { scrollTop: 50 } });
    expect((await report).detail).toMatchObject({ top: 50, progress: 0.25, direction: 'down' });
  });

  test('watches the window', async () => {
    vi.useFakeTimers();
    const box = mount('<throttled-scroll target="window"></throttled-scroll>');
    await vi.advanceTimersByTimeAsync(1000);
    fireEvent.scroll(document);
    expect(box.matches(':state(watching)')).toBe(true);
  });
});

test('<traffic-policy> adds its headers', async () => {
  const fetch = stubProducts();
  mount(`<traffic-policy match="/api" rate="5/s" headers='{"X-Shop": "7"}'></traffic-policy>`);
  await traffic.fetch('/api/products');
  const sent = new Request(...(fetch.mock.lastCall as [Request]));
  expect(sent.headers.get('x-shop')).toBe('7');
});

test('<traffic-batch> sends two calls as one', async () => {
  const fetch = vi.fn<(request: Request) => unknown>(async () =>
    Response.json([{ id: 1 }, { id: 2 }]),
  );
  vi.stubGlobal('fetch', fetch);
  mount('<traffic-batch match="/api/users/{id}" src="/api/users?ids={ids}"></traffic-batch>');
  const load = async (id: number) => (await traffic.fetch(`/api/users/${id}`)).json();
  expect(await Promise.all([1, 2].map(load))).toEqual([{ id: 1 }, { id: 2 }]);
  expect(fetch.mock.calls.map(([{ url }]) => url)).toEqual([
    `${location.origin}/api/users?ids=1,2`,
  ]);
});

test('<traffic-monitor> shows a request', async () => {
  vi.useFakeTimers();
  stubProducts();
  const monitor = mount<TrafficMonitor>('<traffic-monitor></traffic-monitor>');
  await monitor.updateComplete;
  await traffic.fetch('/api/products');
  await vi.advanceTimersByTimeAsync(2000);
  expect(monitor.shadowRoot!.textContent).toContain('/api/products');
});
