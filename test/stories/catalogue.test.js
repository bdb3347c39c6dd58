import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useApi } from './use-api.js';

const newScope = useApi();
const idsOf = ({ items }) => items.map(({ id }) => id);

describe('the demo catalogue', () => {
  const api = newScope();

  it('pages through a million products by number, offset or cursor', async () => {
    const second = await api.json('/products?page=2&limit=3');
    assert.deepEqual([idsOf(second), second.total], [[4, 5, 6], 1_000_000]);
    assert.equal(second.next, `${api.base}/products?page=3&limit=3`);
    assert.match((await api.json('/products?cursor=&limit=3')).next, /cursor=3&limit=3$/);
    const last = await api.json('/products?offset=999999');
    assert.deepEqual([idsOf(last), last.next], [[1_000_000], null]);
    assert.deepEqual((await api.json('/products?offset=2000000')).items, []);
  });

  it('finds the same products however the words are written, in either language', async () => {
    const clean = await api.json('/products?q=nordic desk lamp');
    assert.ok(clean.total > 1000);
    for (const { name } of clean.items) assert.match(name, /^Nordic \w+ Desk Lamp$/);
    for (const q of [
      '  LAMPS, Nórdic  desk',
      'ｎｏｒｄｉｃ ｄｅｓｋ ｌａｍｐ',
      '北欧台灯',
      'nordic台灯',
    ]) {
      const loose = await api.json(`/products?q=${q}`);
      assert.deepEqual([idsOf(loose), loose.total], [idsOf(clean), clean.total], q);
    }
  });

  it('finds nothing for a search without a word, and everything for a blank one', async () => {
    for (const [q, total] of [
      ['!!!', 0],
      ['🙂', 0],
      [' - ', 0],
      ['  ', 1_000_000],
    ]) {
      assert.equal((await api.json(`/products?q=${q}&limit=1`)).total, total, q);
    }
  });

  it('takes a negative price as a bound like any other', async () => {
    assert.equal((await api.json('/products?minPrice=-5')).total, 1_000_000);
    assert.equal((await api.json('/products?maxPrice=-5')).total, 0);
  });

  it('filters by category, price and stock, and sorts', async () => {
    const filters = 'category=Audio&category=kitchen&minPrice=50&maxPrice=60&inStock=on&limit=1000';
    const { items } = await api.json(`/products?${filters}&sort=rating`);
    assert.deepEqual(new Set(items.map((item) => item.category)), new Set(['audio', 'kitchen']));
    assert.ok(items.every(({ price, inStock }) => price >= 50 && price <= 60 && inStock));
    assert.equal(items[0].rating, 5);
    assert.equal((await api.json(`/products?${filters}&sort=price-asc`)).items[0].price, 50);
    assert.equal((await api.json(`/products?${filters}&sort=price-desc`)).items[0].price, 60);
    assert.deepEqual(idsOf(await api.json('/products?sort=newest&limit=2')), [1_000_000, 999_999]);
  });

  it('shows a scope its own writes, in their sorted places, and counts each', async () => {
    const own = newScope();
    const created = await own.send('POST', '/products', { name: 'Zither', price: 1 });
    assert.equal(created.status, 201);
    await own.send('PATCH', '/products/1', { price: 2 });
    await own.send('PUT', '/products/2', { name: 'Zither case', price: 0.5 });
    await own.send('PUT', '/products/2', { name: 'Zither case', price: 0.5 });
    await own.send('DELETE', '/products/3');

    assert.deepEqual(idsOf(await own.json('/products?sort=price-asc&limit=3')), [2, 1_000_001, 1]);
    assert.deepEqual(idsOf(await own.json('/products?limit=3')), [1, 2, 4]);
    assert.deepEqual(idsOf(await own.json('/products?q=zither')), [2, 1_000_001]);
    assert.equal((await own.send('DELETE', '/products/3')).status, 404);
    assert.deepEqual((await own.json('/stats')).applied, {
      'POST /products {"name":"Zither","price":1}': 1,
      'PATCH /products/1 {"price":2}': 1,
      'PUT /products/2 {"name":"Zither case","price":0.5}': 2,
      'DELETE /products/3': 1,
    });
    assert.equal((await api.json('/products?q=zither')).total, 0);
  });

  it('names what is wrong with a request', async () => {
    for (const [method, path, body, status, message] of [
      ['GET', '/products?limit=1001', undefined, 400, /limit must be a number from 1 to 1000/],
      ['GET', '/products?sort=constructor', undefined, 400, /sort must be one of featured/],
      ['GET', '/products?category=toys', undefined, 400, /category must be one of lighting/],
      ['GET', '/products/0', undefined, 404, /no product 0/],
      ['GET', '/nothing', undefined, 404, /no route \/nothing/],
      ['DELETE', '/products', undefined, 405, /takes GET, POST/],
      ['POST', '/products', [], 400, /JSON object/],
      ['POST', '/products', { price: 'free' }, 400, /price must be a number; got "free"/],
      ['POST', '/products', { name: 'x'.repeat(1_000_000) }, 413, /bytes at most/],
      ['PUT', '/switches', { latancy: 1 }, 400, /one of latency.*"latancy"/],
    ]) {
      const response = await api.send(method, path, body);
      assert.equal(response.status, status, path);
      assert.match((await response.json()).error, message);
    }
  });

  it('answers every picture URL that it gives out', async () => {
    const [product] = (await api.json('/products')).items;
    const [photo] = (await api.json('/photos')).items;
    const { chart } = await api.json('/metrics/7');
    for (const url of [product.thumbnail, product.image, photo.thumbnail, photo.src, chart]) {
      const svg = await (await api.send('GET', url.slice(api.base.length))).text();
      assert.match(svg, /^<svg.*<\/svg>$/s);
      assert.doesNotMatch(svg, /NaN|undefined/);
    }
  });

  it('gives an image the size and weight asked for', async () => {
    const svg = await (await api.send('GET', '/images/a?width=80&height=50&bytes=60000')).text();
    assert.equal(svg.length, 60_000);
    assert.match(svg, /width="80" height="50"/);
  });

  it('serves ranges of the video', async () => {
    const ranged = (range) => api.send('GET', '/video.webm?bytes=100000', undefined, { range });
    const start = await ranged('bytes=0-3');
    assert.deepEqual([start.status, start.headers.get('content-range')], [206, 'bytes 0-3/100000']);
    assert.equal(Buffer.from(await start.arrayBuffer()).toString('hex'), '1a45dfa3');
    assert.equal((await ranged('bytes=100000-')).status, 416);
  });
});
