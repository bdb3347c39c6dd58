import { expect, fixtureSync, nextFrame } from '@open-wc/testing';
import '../../../components/infinite-list/index.ts';

export const ROW = '<div data-text="name" data-attr-style="height:{size}px"></div>';
export const BOX = 'height:300px;width:400px;overflow:auto';

/** A size from 30 to 110 that depends only on the id. */
export const mixed = (id) => 30 + ((Math.abs(id) * 7919) % 81);

export function makeItems(count, { from = 0, size = 50 } = {}) {
  return Array.from({ length: count }, (_, n) => {
    const id = from + n;
    return { id, name: `Row ${id}`, size: typeof size === 'function' ? size(id) : size };
  });
}

/** A `source` of `count` rows that records its requests. `before` may delay or fail each one. */
export function makeSource(count, { size, before } = {}) {
  const source = async (request) => {
    source.requests.push(request);
    await before?.(request);
    const { offset, limit } = request;
    const items = makeItems(Math.min(limit, count - offset), { from: offset, size });
    return { items, total: count };
  };
  source.requests = [];
  return source;
}

export async function frames(count = 2) {
  for (let n = 0; n < count; n++) await nextFrame();
}

export async function until(condition) {
  while (!condition()) await nextFrame();
}

/** Waits for the frame in which an assertion holds. */
export const eventually = (assert) =>
  until(() => {
    try {
      assert();
      return true;
    } catch {
      return false;
    }
  });

/** Puts a list on the page. `around` wraps its markup, and other options become its properties. */
export async function mount({
  attributes = '',
  style = BOX,
  row = ROW,
  children = '',
  around = (list) => list,
  ...properties
} = {}) {
  const template = row ? `<template>${row}</template>` : '';
  const page = fixtureSync(
    `<div>${around(`<infinite-list ${attributes} style="${style}">${template}${children}</infinite-list>`)}</div>`,
  );
  const list = Object.assign(page.querySelector('infinite-list'), properties);
  await frames();
  return list;
}

export const rowsOf = (list) => [...list.querySelectorAll(':scope > [data-key]')];
export const rowOf = (list, key) => list.querySelector(`:scope > [data-key="${key}"]`);
export const partOf = (list, name) => list.shadowRoot.querySelector(`[part~="${name}"]`);

export function boundsOf(scroller) {
  if (scroller !== window) return scroller.getBoundingClientRect();
  return { top: 0, bottom: document.documentElement.clientHeight };
}

/** Pixels from the top of the scroller to the top of a row. */
export const topOf = (list, key, scroller = list) =>
  rowOf(list, key).getBoundingClientRect().top - boundsOf(scroller).top;

export function visibleRows(list, scroller = list) {
  const { top, bottom } = boundsOf(scroller);
  return rowsOf(list).filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + 1 && box.top < bottom - 1;
  });
}

export const firstVisible = (list, scroller) => Number(visibleRows(list, scroller)[0].dataset.key);

/** Asserts that rows cover the viewport from edge to edge, in order and without a gap. */
export function expectFull(list, scroller = list) {
  const { top, bottom } = boundsOf(scroller);
  const boxes = visibleRows(list, scroller).map((row) => row.getBoundingClientRect());
  expect(boxes, 'visible rows').not.to.be.empty;
  expect(boxes[0].top).to.be.at.most(top + 1.5);
  expect(boxes.at(-1).bottom).to.be.at.least(bottom - 1.5);
  boxes.slice(1).forEach((box, n) => expect(box.top).to.be.closeTo(boxes[n].bottom, 1));
}

/** Resolves as a frame is about to be painted, after its ResizeObserver callbacks. */
export function beforePaint() {
  return new Promise((resolve) => {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      resolve();
    });
    requestAnimationFrame(() => observer.observe(document.documentElement));
  });
}

/** Asserts that a row is where it is now in each of the frames that follow `change`. */
export async function expectStill(list, key, change, scroller = list) {
  const top = topOf(list, key, scroller);
  await change();
  for (let frame = 0; frame < 4; frame++) {
    await beforePaint();
    expect(topOf(list, key, scroller), `frame ${frame}`).to.be.closeTo(top, 1);
  }
}

export async function scroll(scroller, distance) {
  scroller.scrollBy(0, distance);
  await beforePaint();
}

/** Scrolls to a row, so many pixels into it. */
export async function goTo(list, index, inset = 0, scroller = list) {
  list.scrollToIndex(index);
  await scroll(scroller, inset);
}

export const PLACEHOLDER =
  '<template slot="placeholder"><div class="skeleton" style="height:50px"></div></template>';

/** A `source` over an array that a test may change. While `held`, answers wait for `release()`. */
export function makeServer(all) {
  const waiting = [];
  const source = async (request) => {
    const { offset, limit, page } = request;
    source.requests.push(request);
    const answer = { items: all.slice(offset, offset + limit), total: all.length };
    if (source.held) await new Promise((resolve) => waiting.push(resolve));
    if (source.failing.has(page)) throw new Error(`Page ${page} is down`);
    return answer;
  };
  return Object.assign(source, {
    requests: [],
    held: false,
    failing: new Set(),
    pages: () => source.requests.map(({ page }) => page),
    release() {
      source.held = false;
      for (const resolve of waiting.splice(0)) resolve();
    },
  });
}

export const idsOf = (items) => items.map(({ id }) => id);
export const visibleKeys = (list, scroller) =>
  visibleRows(list, scroller)
    .sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top)
    .map((row) => row.dataset.key);
