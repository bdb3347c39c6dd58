import { screen } from '@testing-library/dom';
import { traffic, type InfiniteList } from 'sluice-elements';
import 'sluice-elements';
import { expect, test, vi } from 'vitest';
import { mount, next } from './mount';
import { stubProducts } from './stub-products';

const mountList = (attributes = '', children = '') =>
  mount<InfiniteList>(`
    <infinite-list src="/api/products?page={page}&limit={limit}" ${attributes}>
      <template><p class="row" data-text="name"></p></template>${children}
    </infinite-list>`);
const rows = () => [...document.querySelectorAll('.row')].map((row) => row.textContent);

test.each([
  '',
  'layout="flow"',
  'layout="masonry" columns="200px"',
  'columns="3"',
  'horizontal',
  'anchor="end"',
  'manual',
])('a list with [%s] renders every loaded row, and loads only when asked', async (attributes) => {
  vi.useFakeTimers();
  const fetch = stubProducts();
  const list = mountList(attributes);
  for (const [page, count] of [20, 40, 50].entries()) {
    await next(list, 'page-load');
    await vi.advanceTimersByTimeAsync(5000);
    expect(rows()).toHaveLength(count);
    expect(fetch).toHaveBeenCalledTimes(page + 1);
    list.loadMore();
  }
  expect(list.matches(':state(end)')).toBe(true);
  expect(list.matches(':state(more)')).toBe(false);
});

test.each(['', 'anchor="end"'])('a page of one item with [%s] brings no other', async (anchor) => {
  vi.useFakeTimers();
  stubProducts();
  await next(mountList(`page-size="1" ${anchor}`), 'page-load');
  await vi.advanceTimersByTimeAsync(5000);
  expect(rows()).toEqual(['Lamp 1']);
});

test('scrollToIndex loads the pages up to its row', async () => {
  stubProducts();
  const list = mountList();
  expect(await list.scrollToIndex(25)).toBe(true);
  expect(rows()).toHaveLength(40);
});

test('a sparse list renders the loaded rows around the one that was scrolled to', async () => {
  stubProducts();
  const list = mountList('sparse page-size="10"');
  await next(list, 'page-load');
  expect(rows()).toHaveLength(10);
  expect(await list.scrollToIndex(10)).toBe(true);
  expect(rows()).toHaveLength(20);
  expect(await list.scrollToIndex(45)).toBe(true);
  expect([rows().length, rows()[0]]).toEqual([10, 'Lamp 41']);
});

test('placeholders stand in until the page comes', async () => {
  const fetch = stubProducts();
  const list = mountList('', '<template slot="placeholder"><p>Wait</p></template>');
  await list.updateComplete;
  expect(screen.getAllByText('Wait')).toHaveLength(20);
  await next(list, 'page-load');
  expect([screen.queryAllByText('Wait').length, rows().length]).toEqual([0, 20]);
  expect(fetch).toHaveBeenCalledOnce();
});

test('refresh loads every loaded page again', async () => {
  const fetch = stubProducts();
  const list = mountList();
  await list.scrollToIndex(25);
  await list.refresh();
  expect(rows()).toHaveLength(40);
  expect(fetch).toHaveBeenCalledTimes(4);
});

test('an array is rendered with its headings, and follows edits', async () => {
  const list = mount<InfiniteList>(`
    <infinite-list group-by="day">
      <template><p class="row" data-text="id"></p></template>
      <template slot="group"><h2 data-text="day"></h2></template>
    </infinite-list>`);
  list.items = ['Mon', 'Mon', 'Tue'].map((day, id) => ({ id, day }));
  await screen.findByRole('heading', { name: 'Tue' });
  expect(rows()).toEqual(['0', '1', '2']);
  list.removeItem(1);
  list.addItems([{ id: 3, day: 'Tue' }]);
  await list.updateComplete;
  expect(rows()).toEqual(['0', '2', '3']);
});

test('a page that failed can be retried', async () => {
  traffic.configure({ retries: 0 });
  stubProducts().mockResolvedValueOnce(new Response('', { status: 500 }));
  const list = mountList();
  await next(list, 'page-error');
  expect(list.state).toBe('error');
  list.retry();
  await screen.findByText('Lamp 1');
});
