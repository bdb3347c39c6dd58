import 'sluice-elements';

const list = document.querySelector('infinite-list')!;
list.scrollToIndex(5, { align: 'start' });
list.addEventListener('range-change', ({ detail }): number => detail.entries[0].index);
// @ts-expect-error: an index is a number.
list.scrollToIndex('last');

const scroller = document.createElement('throttled-scroll');
scroller.addEventListener('throttled-scroll', ({ detail }): number => detail.progress);
// @ts-expect-error: the detail has no such field.
scroller.addEventListener('throttled-scroll', ({ detail }) => detail.percent);
