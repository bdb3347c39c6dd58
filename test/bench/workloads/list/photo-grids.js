import 'sluice-elements/infinite-list';
import 'sluice-elements/lazy-img';
import { html } from 'lit';
import { grid } from '@lit-labs/virtualizer/layouts/grid.js';
import { createBox } from './rows.js';

const COLUMNS = 4;
const [WIDTH, HEIGHT] = [200, 150];

/** The demo API draws a different picture for each id. */
const photosOf = (items) =>
  items.map(({ id }) => ({ id, src: `/api/images/${id}?width=${WIDTH}&height=${HEIGHT}` }));

export function sluicePhotos(items) {
  const list = createBox('infinite-list');
  list.innerHTML = `<template><lazy-img class="row photo" data-attr-src="src" alt="" width="${WIDTH}" height="${HEIGHT}"></lazy-img></template>`;
  Object.assign(list, { columns: COLUMNS, items: photosOf(items) });
}

export function litPhotos(items) {
  Object.assign(createBox('lit-virtualizer'), {
    scroller: true,
    layout: grid({ itemSize: { width: `${WIDTH}px`, height: `${HEIGHT}px` }, gap: '0px' }),
    items: photosOf(items),
    keyFunction: ({ id }) => id,
    renderItem: ({ src }) => html`<img class="row photo" loading="lazy" alt="" src=${src} />`,
  });
}
