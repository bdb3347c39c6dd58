import { expect, fixture, nextFrame } from '@open-wc/testing';
import '../../../components/lazy-img/index.ts';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import { itExcept } from '../../support/engine.js';
import {
  glide,
  indexesOf,
  is,
  isStarted,
  range,
  repeat,
  settle,
  until,
  useLazyPage,
} from '../lazy-page.js';

const itAborts = itExcept({ webkit: 'nothing aborts the download of an <img>' });

describe('the order of lazy loading', () => {
  const page = useLazyPage();

  // A loaded image takes the shape of its file, so that is square too.
  const image = (at, query = '') =>
    `<lazy-img src="${page.image(at, `width=100&height=100&${query}`)}" width="100" height="100" alt="" style="display: block"></lazy-img>`;

  /** A scroller that shows two and a half images, so that one more is close and three are near. */
  async function column(count, query = () => '') {
    const scroller = await fixture(
      `<div style="height: 250px; overflow: auto">${repeat(count, (at) => image(at, query(at)))}</div>`,
    );
    return { scroller, images: [...scroller.children] };
  }

  async function expectLoaded(images, indexes) {
    await until(() => indexes.every((index) => is('loaded')(images[index])));
    await settle();
    expect(indexesOf(images, isStarted)).to.eql(indexes);
  }

  it('loads what is visible, and only then what is close', async () => {
    const { images } = await column(50, (at) => (at < 3 ? 'hold=head' : ''));
    await page.stats('held=3');
    await settle();
    expect(indexesOf(images, isStarted)).to.eql([0, 1, 2]);
    await page.release();
    await expectLoaded(images, [0, 1, 2, 3]);
    expect(await page.requested()).to.have.members(['0', '1', '2', '3']);
  });

  it('looks further ahead once the reader moves, and not behind until they turn', async () => {
    const { scroller, images } = await column(100);
    await expectLoaded(images, range(0, 4));
    await glide(scroller, { top: 150 }, 20);
    await glide(scroller, { top: 5 }, 4);
    await expectLoaded(images, [...range(0, 4), ...range(30, 37)]);
    await glide(scroller, { top: -5 }, 26);
    await expectLoaded(images, [...range(0, 4), ...range(25, 37)]);
  });

  it('starts nothing during a fling', async () => {
    const { scroller, images } = await column(300);
    await expectLoaded(images, range(0, 4));
    await glide(scroller, { top: 700 }, 30);
    expect(indexesOf(images, isStarted)).to.eql(range(0, 4));
    await until(() => images.slice(210, 213).every(is('loaded')));
  });

  itAborts('aborts the downloads that were scrolled past', async () => {
    const { scroller, images } = await column(200, (at) => (at < 3 ? 'hold=body' : ''));
    await page.stats('held=3');
    scroller.scrollTop = 10_000;
    await page.stats('aborted=3');
    await until(() => images.slice(100, 103).every(is('loaded')));
    expect(images.slice(0, 3).some(isStarted)).to.equal(false);
  });

  for (const [how, leave] of [
    ['scrolled past', (gallery) => (gallery.scrollTop = 5000)],
    ['removed', (gallery) => gallery.replaceChildren()],
  ]) {
    itAborts(`leaves none of 200 loading thumbnails open once they are ${how}`, async () => {
      const thumbnail = (at) =>
        `<lazy-img src="${page.image(at, 'latency=60000')}" width="10" height="10"></lazy-img>`;
      const gallery = await fixture(
        `<div style="height: 400px; overflow: auto">${repeat(200, thumbnail)}<div style="height: 9000px"></div></div>`,
      );
      const images = [...gallery.querySelectorAll('lazy-img')];
      // The thumbnails take every connection, so this must be on its way before them.
      await Promise.all([page.stats('requests=3'), until(() => images.every(is('loading')))]);
      leave(gallery);
      await until(async () => !images.some(isStarted) && !(await page.stats()).active);
      const { aborted, requests, completed } = await page.stats();
      expect({ aborted, completed }).to.eql({ aborted: requests, completed: 0 });
      expect(traffic.stats).to.include({ running: 0, waiting: 0 });
    });
  }

  it('lets a hanging image hold up the look-ahead only for a while, and no visible one', async () => {
    const { images } = await column(50, (at) => (at ? '' : 'hold=head'));
    await until(() => images.slice(1, 3).every(is('loaded')));
    await page.clock.advance(2000);
    await until(() => is('loaded')(images[3]));
    expect(is('loading')(images[0])).to.equal(true);
  });

  it('does not wait for an image that is being retried', async () => {
    const { images } = await column(50, (at) => (at ? '' : 'fail=always'));
    await page.stats('failed=1');
    await settle();
    await page.clock.advance(1500);
    await until(() => is('loaded')(images[3]));
  });

  for (const [direction, sign] of [
    ['ltr', 1],
    ['rtl', -1],
  ]) {
    it(`follows a horizontal scroller inside a shadow root, ${direction}`, async () => {
      const root = (await fixture('<div></div>')).attachShadow({ mode: 'open' });
      root.innerHTML = `<div dir="${direction}" style="display: flex; width: 250px; overflow: auto">${repeat(50, (at) => image(at))}</div>`;
      const images = [...root.firstChild.children];
      await expectLoaded(images, range(0, 4));
      await glide(root.firstChild, { left: 5 * sign }, 20);
      await expectLoaded(images, range(0, 8));
    });
  }

  it('follows the window, and a scroller that comes into it', async () => {
    const outer = await fixture(
      `<div style="padding-top: 5000px"><div style="height: 250px; overflow: auto">${repeat(50, (at) => image(at))}</div></div>`,
    );
    const images = [...outer.firstChild.children];
    await expectLoaded(images, []);
    outer.firstChild.scrollIntoView();
    await expectLoaded(images, range(0, 4));
  });

  it('loads nothing that is hidden, until it is shown', async () => {
    const box = await fixture(`<div hidden>${image(0)}</div>`);
    await expectLoaded(box.children, []);
    box.hidden = false;
    await expectLoaded(box.children, [0]);
  });

  it('starts nothing for a row that is recycled on every frame', async () => {
    const row = await fixture(image(0));
    await until(() => is('loaded')(row));
    for (const at of range(1, 21)) {
      await nextFrame();
      row.src = page.image(at);
    }
    await row.updateComplete;
    await until(() => is('loaded')(row));
    expect(await page.requested()).to.eql(['0', '20']);
  });

  it('measures only what is near, and nothing once it all rests', async () => {
    const { scroller, images } = await column(1000);
    const measured = new Set();
    images.forEach((each, index) => {
      each.getBoundingClientRect = () => {
        measured.add(index);
        return Element.prototype.getBoundingClientRect.call(each);
      };
    });
    await glide(scroller, { top: 5 }, 20);
    await expectLoaded(images, range(0, 8));
    expect(Math.max(...measured)).to.equal(7);
    measured.clear();
    await settle();
    expect(measured.size).to.equal(0);
    expect(page.clock.timers).to.be.at.most(1);
  });

  it('asks again after traffic.reset(), with no error', async () => {
    const { images } = await column(1, () => 'hold=head');
    await page.stats('held=1');
    images[0].addEventListener('lazy-error', () => expect.fail('A reset is not an error'));
    traffic.reset();
    await until(async () => (await page.release(), is('loaded')(images[0])));
  });

  it('starts loading everything on beforeprint', async () => {
    const { images } = await column(30);
    dispatchEvent(new Event('beforeprint'));
    expect(images.every(isStarted)).to.equal(true);
    await expectLoaded(images, range(0, 30));
  });

  it('has loaded or failed everything when loadAll() resolves', async () => {
    const { images } = await column(30, (at) => (at === 20 ? 'fail=always' : ''));
    await page.loadAll();
    expect(indexesOf(images, is('error'))).to.eql([20]);
    expect(indexesOf(images, is('loaded'))).to.have.length(29);
  });

  it('includes in loadAll() what was added a moment before', async () => {
    const box = await fixture('<div style="margin-top: 9000px"></div>');
    box.innerHTML = image(0);
    await page.loadAll();
    expect(is('loaded')(box.firstChild)).to.equal(true);
  });
});
