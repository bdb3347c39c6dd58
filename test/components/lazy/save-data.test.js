import { expect, fixture } from '@open-wc/testing';
import '../../../components/lazy-img/index.ts';
import {
  glide,
  indexesOf,
  is,
  isStarted,
  repeat,
  settle,
  until,
  useLazyPage,
} from '../lazy-page.js';

// In a file of its own, since the page's observers are made once.
describe('lazy loading under Save-Data', () => {
  const page = useLazyPage();

  it('looks only a quarter of a screen ahead', async () => {
    Object.defineProperty(navigator, 'connection', { value: { saveData: true } });
    const image = (at) =>
      `<lazy-img src="${page.image(at, 'width=100&height=100')}" width="100" height="100" style="display: block"></lazy-img>`;
    const scroller = await fixture(
      `<div style="height: 250px; overflow: auto">${repeat(20, image)}</div>`,
    );
    await glide(scroller, { top: 5 }, 12);
    await until(() => is('loaded')(scroller.children[3]));
    await settle();
    expect(indexesOf(scroller.children, isStarted)).to.eql([0, 1, 2, 3]);
  });
});
