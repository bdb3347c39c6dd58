import { expect, fixture } from '@open-wc/testing';
import '../../../components/lazy-content/index.ts';
import '../../../components/lazy-img/index.ts';
import '../../../components/lazy-video/index.ts';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import { is, repeat, settle, until, useLazyPage } from '../lazy-page.js';

describe('after a failure', () => {
  const page = useLazyPage();
  const SIZE = 'width="40" height="30"';
  const tile = (at) =>
    `<lazy-content src="${page.api}/metrics/${at + 1}" style="height: 40px"><i slot="error">Sorry</i></lazy-content>`;
  const TAGS = {
    '<lazy-img src>': (at) => `<lazy-img src="${page.image(at)}" ${SIZE}></lazy-img>`,
    'a wrapped image': (at) =>
      `<lazy-img><img src="${page.image(at)}" loading="lazy" ${SIZE}></lazy-img>`,
    '<lazy-video>': (at) => `<lazy-video src="${page.api}/video.webm?${at}" ${SIZE}></lazy-video>`,
    '<lazy-content>': tile,
  };

  /** Lets time pass, but only between requests, so that a slow machine uses up no more probes. */
  const waitUntil = (condition) =>
    until(async () => {
      if (condition()) return true;
      if (!traffic.stats.running) await page.clock.advance(250);
    });

  /** Renders the elements during an outage, and waits until they all show their error. */
  async function fail(count, markup, status = 500) {
    await page.switches({ fail: 'always', status });
    const elements = [...(await fixture(`<div>${repeat(count, markup)}</div>`)).children];
    await waitUntil(() => elements.every(is('error')));
    return elements;
  }

  /** Lets time pass in steps, each long enough for a round of probes to be sent and to fail. */
  async function letPass(steps) {
    for (let step = 0; step < steps; step++) {
      await page.clock.advance(300_000);
      await settle();
    }
  }

  for (const [name, markup] of Object.entries(TAGS)) {
    it(`${name} comes back by itself once the server does`, async () => {
      const elements = await fail(3, markup);
      await page.switches({});
      await waitUntil(() => elements.every(is('loaded')));
    });
  }

  for (const name of ['<lazy-img src>', 'a wrapped image']) {
    it(`${name} costs few requests in an outage`, async () => {
      const images = await fail(30, TAGS[name]);
      await page.switches({});
      await waitUntil(() => images.every(is('loaded')));
      // One failure and one success each, and the retries of a few.
      expect((await page.stats()).requests).to.be.at.most(90);
    });

    it(`${name} that never loads keeps its error, and is given up`, async () => {
      const [image] = await fail(1, TAGS[name]);
      let events = 0;
      image.addEventListener('lazy-error', () => events++);
      await letPass(14);
      expect([is('error')(image), events]).to.eql([true, 0]);
      expect((await page.stats()).requests).to.be.within(5, 14);
    });
  }

  it('a picture is tried again when the reader scrolls back to it', async () => {
    const [image] = await fail(1, TAGS['<lazy-img src>']);
    image.parentNode.style.height = '9000px';
    scrollTo(0, 5000);
    await settle();
    await page.switches({});
    scrollTo(0, 0);
    await until(() => is('loaded')(image));
  });

  it('one Retry restores every tile, and a custom error keeps its button', async () => {
    const tiles = await fail(4, tile);
    await page.switches({});
    const button = tiles[0].shadowRoot.querySelector('[part=error] button');
    expect(button.checkVisibility()).to.equal(true);
    button.click();
    await until(() => tiles.every(is('loaded')));
  });

  it('a tile that is not found is not asked for again', async () => {
    await fail(1, tile, 404);
    await letPass(2);
    expect((await page.stats()).requests).to.equal(1);
  });
});
