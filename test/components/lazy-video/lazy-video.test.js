import { expect, fixture, oneEvent } from '@open-wc/testing';
import '../../../components/lazy-video/index.ts';
import { itExcept } from '../../support/engine.js';
import { is, settle, until, useLazyPage } from '../lazy-page.js';

/** Scroll positions for a video at the top of a 300 px scroller. */
const JUST_PAST = 200;
const FAR_PAST = 5000;

describe('<lazy-video>', () => {
  const page = useLazyPage();
  const clip = (query = '') => `${page.api}/video.webm?${query}`;
  const paths = async () => (await page.stats()).log.map(({ url }) => url.replace(/\?$/, ''));

  async function inScroller(attributes, children = '') {
    const scroller = await fixture(`<div style="height: 300px; overflow: auto">
      <lazy-video ${attributes}>${children}</lazy-video><div style="height: 9000px"></div></div>`);
    const host = scroller.firstElementChild;
    return { scroller, host, video: host.video };
  }

  async function playing(attributes = 'autoplay') {
    const parts = await inScroller(`src="${clip()}" muted loop ${attributes}`);
    if (!attributes) await parts.host.play();
    await until(() => parts.video.currentTime > 0);
    return parts;
  }

  async function scroll(scroller, top) {
    scroller.scrollTop = top;
    await settle();
  }

  it('says that it failed in the language of the page', async () => {
    const { host } = await inScroller(`lang="zh-CN" src="${clip('fail=always')}"`);
    await page.retryUntil(() => is('error')(host));
    expect(host.shadowRoot.querySelector('[part=error]').textContent).to.equal('视频加载失败。');
  });

  it('fetches nothing 5,000 px away, not even its poster or captions, and all when near', async () => {
    const { host } = await inScroller(
      `src="${clip()}" poster="${page.image('poster')}" style="margin-top: 5000px"`,
      `<track default src="${page.api}/echo">`,
    );
    await settle();
    expect(await paths()).to.eql([]);
    host.scrollIntoView();
    await until(() => is('loaded')(host));
    host.video.textTracks[0].mode = 'showing';
    await until(async () => new Set(await paths()).size === 3);
    expect(await paths()).to.include.members(['/video.webm', '/images/poster', '/echo']);
  });

  it('fetches only the poster under preload="none", until it is played', async () => {
    const { host, video } = await inScroller(
      `src="${clip()}" poster="${page.image('poster')}" preload="None" muted`,
    );
    await until(() => is('loaded')(host));
    await page.stats('requests=1');
    expect(await paths()).to.eql(['/images/poster']);
    await host.play();
    expect(video.paused).to.equal(false);
  });

  it("passes on <video>'s attributes, live, and reserves its space", async () => {
    const { host, video } = await inScroller(
      'controls loop muted playsinline crossorigin width="200" height="100"',
    );
    expect(host.shadowRoot.querySelector('video[part=video]')).to.equal(video);
    expect(video).to.include({ controls: true, loop: true, muted: true, crossOrigin: 'anonymous' });
    expect([host.offsetWidth, host.offsetHeight]).to.eql([200, 100]);
    video.muted = false;
    host.loop = false;
    await host.updateComplete;
    expect(video).to.include({ loop: false, muted: false });
  });

  it('takes the first <source> that works', async () => {
    const { host, video } = await inScroller(
      '',
      `<source src="${clip('fail=always')}"><source src="${clip('v=2')}">`,
    );
    await until(() => video.readyState);
    expect([video.currentSrc.endsWith('v=2'), is('error')(host)]).to.eql([true, false]);
  });

  it('autoplays only while visible', async () => {
    const { scroller, video } = await playing();
    scroller.scrollTop = JUST_PAST;
    await until(() => video.paused);
    scroller.scrollTop = 0;
    await until(() => !video.paused);
  });

  it('does not autoplay while it is only near', async () => {
    const { host, video } = await inScroller(
      `src="${clip()}" autoplay muted style="margin-top: 300px"`,
    );
    await until(() => is('loaded')(host));
    await settle();
    expect(video.paused).to.equal(true);
  });

  it("never overrides the viewer's pause, even after a release", async () => {
    const { scroller, host, video } = await playing();
    video.pause();
    for (const top of [JUST_PAST, FAR_PAST]) {
      await scroll(scroller, top);
      await scroll(scroller, 0);
      await until(() => is('loaded')(host));
      expect(video.paused).to.equal(true);
    }
  });

  it('is released when far away, and comes back at its position, rate and size', async () => {
    const { scroller, host, video } = await playing('');
    host.pause();
    Object.assign(video, { currentTime: 2, playbackRate: 1.5 });
    await oneEvent(video, 'seeked');
    scroller.scrollTop = FAR_PAST;
    await until(() => !video.readyState);
    expect([video.hasAttribute('src'), host.offsetWidth, host.offsetHeight]).to.eql([
      false,
      320,
      180,
    ]);
    scroller.scrollTop = 0;
    await until(() => video.readyState && video.currentTime);
    expect(video).to.include({ currentTime: 2, playbackRate: 1.5 });
  });

  it('goes on autoplaying after a release', async () => {
    const { scroller, video } = await playing();
    scroller.scrollTop = FAR_PAST;
    await until(() => !video.readyState);
    scroller.scrollTop = 0;
    await until(() => !video.paused);
  });

  it('leaves a video that the viewer started playing, however far, until it is paused', async () => {
    const { scroller, video } = await playing('');
    await scroll(scroller, FAR_PAST);
    expect(video.paused).to.equal(false);
    video.pause();
    await until(() => !video.readyState);
  });

  for (const [how, leave] of [
    ['scrolled far away', ({ scroller }) => (scroller.scrollTop = FAR_PAST)],
    ['removed', ({ host }) => host.remove()],
  ]) {
    it(`aborts its download when ${how}`, async () => {
      const parts = await inScroller(`src="${clip('bytes=400000&hold=body')}" preload="auto"`);
      await page.stats('held=1');
      leave(parts);
      expect(await page.stats('aborted=1')).to.include({ completed: 0 });
    });
  }

  it('starts another src from its beginning', async () => {
    const { host, video } = await playing('');
    video.currentTime = 2;
    host.src = clip('v=2');
    await oneEvent(host, 'lazy-load');
    expect([video.currentSrc.endsWith('v=2'), video.currentTime]).to.eql([true, 0]);
  });

  it('plays a src that was set just before play()', async () => {
    const { host, video } = await playing('');
    host.src = clip('v=2');
    await host.play();
    expect([video.currentSrc.endsWith('v=2'), video.paused]).to.eql([true, false]);
  });

  it('stays paused when pause() comes while play() is still loading it', async () => {
    const { host, video } = await inScroller(`src="${clip()}" muted style="margin-top: 5000px"`);
    const outcome = host.play().catch(({ name }) => name);
    host.pause();
    expect([await outcome, video.paused]).to.eql(['AbortError', true]);
    await host.play();
    expect(video.paused).to.equal(false);
  });

  it('retries, then shows the error slot, and loads when the network returns', async () => {
    await page.switches({ fail: 'always', status: 404 });
    const { host, video } = await inScroller(`src="${clip()}"`, '<b slot="error">No video</b>');
    await page.retryUntil(() => is('error')(host));
    expect((await paths()).length).to.be.at.least(4);
    expect(host.firstElementChild.checkVisibility()).to.equal(true);
    await page.switches({});
    dispatchEvent(new Event('online'));
    await until(() => video.readyState);
  });

  itExcept({ webkit: 'it waits for more of the file' })(
    'reports a file that is no video',
    async () => {
      const { host } = await inScroller(`src="${page.api}/categories"`);
      const failure = oneEvent(host, 'lazy-error');
      await page.retryUntil(() => is('error')(host));
      expect((await failure).detail.error.message).to.include('/categories');
    },
  );
});
