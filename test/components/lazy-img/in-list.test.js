import { expect, fixture, nextFrame } from '@open-wc/testing';
import '../../../components/infinite-list/index.ts';
import '../../../components/lazy-img/index.ts';
import { is, range, settle, until, useLazyPage } from '../lazy-page.js';

describe('<lazy-img> in the rows of <infinite-list>', () => {
  const page = useLazyPage();

  async function createList() {
    const list = await fixture(`<infinite-list style="height: 300px; overflow: auto"><template>
      <div style="height: 100px"><lazy-img data-attr-src="src" width="90" height="90"></lazy-img></div>
    </template></infinite-list>`);
    list.items = range(0, 5000).map((id) => ({ id, src: page.image(id) }));
    const images = () => [...list.querySelectorAll('lazy-img')];
    const onScreen = () => {
      const view = list.getBoundingClientRect();
      return images().filter((image) => {
        const { top, bottom } = image.getBoundingClientRect();
        return bottom > view.top && top < view.bottom;
      });
    };
    const shown = () => onScreen().length && onScreen().every(is('loaded'));
    await until(shown);
    await settle();
    return { list, images, onScreen, shown };
  }

  for (const step of [300, 1000]) {
    it(`starts nothing in a fling of ${step} px a frame, and shows no other row's picture`, async () => {
      const { list, images, shown } = await createList();
      const before = await page.requested();
      for (let frame = 0; frame < 30; frame++) {
        list.scrollTop += step;
        await nextFrame();
        for (const { img, src } of images())
          expect(img.getAttribute('src')).to.be.oneOf([null, src]);
      }
      await until(shown);
      const started = (await page.requested()).slice(before.length).map(Number);
      const landing = list.scrollTop / 100;
      expect(started.filter((id) => id < landing - 3)).to.eql([]);
    });
  }

  it('has its pictures on the frame that their rows come back', async () => {
    const { list, onScreen, shown } = await createList();
    list.scrollTop = 50_000;
    await until(() => shown() && onScreen()[0].src !== page.image(0));
    list.scrollTop = 0;
    await until(() => onScreen()[0]?.src === page.image(0));
    expect(onScreen().map(({ img }) => img.complete && img.naturalWidth > 0)).to.eql([
      true,
      true,
      true,
    ]);
  });
});
