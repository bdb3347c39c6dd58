import { expect, fixture, nextFrame } from '@open-wc/testing';
import { setMessages } from '../../../components/index.ts';
import { TAG_MESSAGES } from '../../../components/messages/built-in.ts';
import { customMessages } from '../../../components/messages/messages.ts';
import { CHINESE_LABELS } from '../../../components/traffic-monitor/chinese-labels.ts';
import { DEFAULT_LABELS } from '../../../components/traffic-monitor/labels.ts';

const TILE = '<lazy-content when="interaction"><template>Here</template></lazy-content>';

const shownBy = (element) => element.shadowRoot.querySelector('button').textContent;

/** The text that a node shows, with its slots filled. */
function flatText(node) {
  const assigned = node.assignedNodes?.();
  return node.data ?? [...(assigned?.length ? assigned : node.childNodes)].map(flatText).join('');
}

/** The Load button's text inside an element with this `lang`. */
async function loadTextIn(lang) {
  const { firstElementChild: tile } = await fixture(`<div lang="${lang}">${TILE}</div>`);
  await tile.updateComplete;
  return shownBy(tile);
}

describe('built-in texts', () => {
  afterEach(() => customMessages.clear());

  for (const [lang, text] of [
    ['en-GB', 'Load'],
    ['zh', '加载'],
    ['zh-CN', '加载'],
    ['zh-Hans', '加载'],
    ['zh-SG', '加载'],
    [' ZH_cn ', '加载'],
    ['zh-TW', 'Load'],
    ['fr', 'Load'],
    ['', 'Load'],
    ['{{ lang }}', 'Load'],
  ]) {
    it(`say ${text} under lang="${lang}"`, async () => {
      expect(await loadTextIn(lang)).to.equal(text);
    });
  }

  it('are complete in Chinese, with the same placeholders', () => {
    const shape = (texts) =>
      Object.entries(texts).map(([name, text]) => [name, text.match(/\{\w+\}/g)?.sort()]);
    expect(shape(TAG_MESSAGES['zh-Hans'])).to.eql(shape(TAG_MESSAGES['en-Latn']));
    expect(shape(CHINESE_LABELS)).to.eql(shape(DEFAULT_LABELS));
  });

  it('follow the nearest lang through a shadow root, and a change to it', async () => {
    const outer = await fixture('<div lang="zh"><p></p></div>');
    const root = outer.firstElementChild.attachShadow({ mode: 'open' });
    root.innerHTML = `<div>${TILE}</div>`;
    const tile = root.querySelector('lazy-content');
    await tile.updateComplete;
    const seen = [shownBy(tile)];
    for (const [element, lang] of [
      [outer, 'en'],
      [tile.parentElement, 'zh'],
    ]) {
      element.lang = lang;
      await nextFrame();
      seen.push(shownBy(tile));
    }
    expect(seen).to.eql(['加载', 'Load', '加载']);
  });

  it('follow an element that is moved into another language', async () => {
    const page = await fixture(`<div>${TILE}<p lang="zh"></p></div>`);
    const [tile, chinese] = page.children;
    await tile.updateComplete;
    chinese.append(tile);
    expect(shownBy(tile)).to.equal('加载');
  });

  for (const [slot, text] of [
    ['', '暂无内容。'],
    ['<p slot="empty">Own</p>', 'Own'],
  ]) {
    it(`are in the list's status, ${slot ? 'unless it has' : 'without'} a slot`, async () => {
      const list = await fixture(
        `<infinite-list lang="zh-CN" src="/api/products?page={page}&q=zzzzzz">
          <template><p></p></template>${slot}
        </infinite-list>`,
      );
      const status = () => list.shadowRoot.querySelector('[part~=empty] [role=status]');
      while (!status()) await nextFrame();
      expect(flatText(status())).to.equal(text);
    });
  }

  it('are in what a waiting button tells screen readers', async () => {
    const button = await fixture('<throttled-button lang="zh">Pay</throttled-button>');
    button.addEventListener('throttled-click', ({ detail }) => detail.waitUntil(nextFrame()));
    button.click();
    expect(button.shadowRoot.querySelector('[role=status]').textContent).to.equal('处理中…');
  });

  it('are in the monitor, beneath setMessages and its own labels', async () => {
    const monitor = await fixture(
      `<traffic-monitor lang="zh" labels='{"clear": "Own"}'></traffic-monitor>`,
    );
    const buttons = () =>
      [...monitor.shadowRoot.querySelectorAll('.header button')].map((each) => each.textContent);
    expect(buttons()).to.eql(['流量', '暂停', 'Own']);
    setMessages('zh', { monitor: { pause: '停', clear: '清' } });
    await monitor.updateComplete;
    expect(buttons()).to.eql(['流量', '停', 'Own']);
  });

  describe('setMessages', () => {
    it('reaches what is already shown, and keeps markup as text', async () => {
      const tile = await fixture(TILE.replace('>', ' lang="fr-CA">'));
      setMessages('FR', { load: '<b>Charger</b>' });
      expect(shownBy(tile)).to.equal('<b>Charger</b>');
    });

    it('keeps the texts that a later call leaves out', async () => {
      setMessages('fr', { load: 'Charger' });
      setMessages('fr', { retry: 'Réessayer' });
      expect(await loadTextIn('fr')).to.equal('Charger');
    });

    it('prefers the same region, then no region, then another, then English', async () => {
      setMessages('en', { load: 'English' });
      setMessages('en-GB', { load: 'British' });
      setMessages('pt-BR', { load: 'Brazil' });
      setMessages('es-MX', { load: 'Mexico' });
      setMessages('es', { load: 'Spanish' });
      const texts = [];
      for (const lang of ['es-MX', 'es-AR', 'pt-PT', 'de', 'en-US', 'zh'])
        texts.push(await loadTextIn(lang));
      expect(texts).to.eql(['Mexico', 'Spanish', 'Brazil', 'English', 'English', '加载']);
    });

    it('names what is wrong', () => {
      for (const [args, message] of [
        [['not a language', {}], 'lang must be a language tag'],
        [[{ retry: 'Again' }], 'lang must be a language tag'],
        [['fr'], 'messages must be an object of texts'],
        [['fr', { retri: 'Again' }], /must be one of .*retry.*; got "retri"/],
        [['fr', { retry: 1 }], 'retry must be a string'],
        [['fr', { monitor: 'Trafic' }], 'monitor must be an object of texts'],
      ]) {
        expect(() => setMessages(...args)).to.throw(TypeError, message);
      }
    });
  });
});
