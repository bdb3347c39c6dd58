import { useVirtualizer as useReactVirtualizer } from '@tanstack/react-virtual';
import { useVirtualizer as useVueVirtualizer } from '@tanstack/vue-virtual';
import { createElement, createRef, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { InfiniteList } from 'sluice-elements/react';
import { VList } from 'virtua';
import { VList as VueVList } from 'virtua/vue';
import { createApp, h, shallowRef } from 'vue';
import { BOX_STYLE, MEAN_SIZE, placedAt, renderRow } from './rows.js';

const reactRow = (item, props) => renderRow(createElement, 'className', item, props);
const vueRow = (item, props) => renderRow(h, 'class', item, props);
const container = () => document.body.appendChild(document.createElement('main'));
const mountReact = (App) => createRoot(container()).render(createElement(App));
const mountVue = (setup) => createApp({ setup }).mount(container());

export function sluiceReact(items) {
  const ref = createRef();
  const renderItem = (item) => reactRow(item);
  mountReact(() => createElement(InfiniteList, { ref, items, renderItem, style: BOX_STYLE }));
  return (index) => ref.current.scrollToIndex(index);
}

export function sluiceVue(items) {
  const ref = shallowRef();
  const entries = shallowRef([]);
  const onRangeChange = ({ detail }) => (entries.value = detail.entries);
  mountVue(() => () => {
    const rows = entries.value.map(({ key, item }) => vueRow(item, { key, 'data-key': key }));
    return h('infinite-list', { ref, items, style: BOX_STYLE, onRangeChange }, rows);
  });
  return (index) => ref.value.scrollToIndex(index);
}

export function virtuaReact(items) {
  const ref = createRef();
  const row = (item) => reactRow(item, { key: item.id });
  mountReact(() => createElement(VList, { ref, data: items, style: BOX_STYLE }, row));
  return (index) => ref.current.scrollToIndex(index);
}

export function virtuaVue(items) {
  const ref = shallowRef();
  const row = ({ item }) => vueRow(item, { key: item.id });
  mountVue(() => () => h(VueVList, { ref, data: items, style: BOX_STYLE }, row));
  return (index) => ref.value.scrollToIndex(index);
}

function tanstackTree(create, row, ref, virtualizer, items) {
  const style = { position: 'relative', height: `${virtualizer.getTotalSize()}px` };
  const rows = virtualizer.getVirtualItems().map(({ key, index, start }) =>
    row(items[index], {
      key,
      'data-index': index,
      ref: virtualizer.measureElement,
      style: placedAt(start),
    }),
  );
  return create('div', { ref, style: BOX_STYLE }, create('div', { style }, rows));
}

export function tanstackReact(items) {
  let virtualizer;
  const sizes = { count: items.length, estimateSize: () => MEAN_SIZE };
  mountReact(() => {
    const box = useRef();
    virtualizer = useReactVirtualizer({ ...sizes, getScrollElement: () => box.current });
    return tanstackTree(createElement, reactRow, box, virtualizer, items);
  });
  return (index) => virtualizer.scrollToIndex(index, { align: 'start' });
}

export function tanstackVue(items) {
  let virtualizer;
  const sizes = { count: items.length, estimateSize: () => MEAN_SIZE };
  mountVue(() => {
    const box = shallowRef();
    virtualizer = useVueVirtualizer({ ...sizes, getScrollElement: () => box.value });
    return () => tanstackTree(h, vueRow, box, virtualizer.value, items);
  });
  return (index) => virtualizer.value.scrollToIndex(index, { align: 'start' });
}
