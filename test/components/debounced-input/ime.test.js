import { expect } from '@open-wc/testing';
import { itExcept } from '../../support/engine.js';
import { commit, compose } from '../../support/ime.js';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { submissions } from '../interaction.js';
import { mount, press, SHAPES, type } from './mount.js';

const NO_IME = 'its driver has no input method';
const withIme = itExcept({ firefox: NO_IME, webkit: NO_IME });

function poseAsAndroid() {
  const value = 'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Mobile Safari/537.36';
  Object.defineProperty(navigator, 'userAgent', { value, configurable: true });
}

for (const [shape, markup] of Object.entries(SHAPES)) {
  describe(`an input method in a ${shape} <debounced-input>`, () => {
    const clock = useVirtualClock();
    afterEach(() => delete navigator.userAgent);

    async function composeSlowly(...steps) {
      for (const step of steps) {
        await compose(step);
        await clock.advance(500);
      }
    }

    withIme('reports pinyin once, after the commit, and its Enter does not submit', async () => {
      const { form, field, sent } = await mount(`<form>${markup('max-wait="400"')}</form>`);
      const submitted = submissions(form);
      await composeSlowly('n', 'ni', "ni'h", "ni'hao");
      expect([field.value, sent]).to.eql(["ni'hao", []]);
      await commit('你好', 'Enter');
      await clock.advance(300);
      expect([sent, submitted]).to.eql([['你好'], []]);
      await press('Enter');
      expect([sent, submitted.map(decodeURIComponent)]).to.eql([['你好'], ['q=你好']]);
    });

    withIme(
      'lets neither an earlier wait, flush() nor a leaked Enter send the spelling',
      async () => {
        const { host, form, sent } = await mount(`<form>${markup()}</form>`);
        const submitted = submissions(form);
        await type('led ');
        await composeSlowly('deng');
        host.flush();
        await press('Enter');
        expect([sent, submitted]).to.eql([[], []]);
        await commit('灯');
        await clock.drain();
        expect(sent).to.eql(['led 灯']);
      },
    );

    withIme('waits through Japanese kana and candidates', async () => {
      const { sent } = await mount(markup());
      await composeSlowly('ｔ', 'つ', 'つくえ', '机');
      expect(sent).to.eql([]);
      await commit('机', 'Enter');
      await clock.drain();
      expect(sent).to.eql(['机']);
    });

    withIme(
      'reports a Korean word whose last syllable is still open, but no lone letter',
      async () => {
        const { sent } = await mount(markup());
        await composeSlowly('ㅊ');
        await compose('책');
        await commit('책');
        await composeSlowly('ㅅ', '상');
        expect(sent).to.eql(['책상']);
        await commit('상');
        await clock.drain();
        expect(sent).to.eql(['책상']);
      },
    );

    withIme('reports nothing for an abandoned composition', async () => {
      const { host, sent } = await mount(markup('value="a"'));
      await composeSlowly('ni', '');
      expect([sent, host.pending]).to.eql([[], false]);
    });

    withIme('reports a word that an Android keyboard is composing', async () => {
      poseAsAndroid();
      const { sent } = await mount(markup());
      await compose('he');
      await compose('hel');
      await clock.advance(300);
      expect(sent).to.eql(['hel']);
    });

    withIme('still waits for Japanese on Android', async () => {
      poseAsAndroid();
      const { sent } = await mount(markup());
      await composeSlowly('つくえ');
      await commit('机');
      await clock.drain();
      expect(sent).to.eql(['机']);
    });

    it('follows Safari, which empties the field and ends the composition before its Enter', async () => {
      const { field, sent } = await mount(markup('value="old"'));
      const fire = (Type, name, init) =>
        field.dispatchEvent(new Type(name, { bubbles: true, composed: true, ...init }));
      fire(CompositionEvent, 'compositionstart');
      for (const text of ['ni', '', '你']) {
        field.value = text;
        fire(InputEvent, 'input', { data: text || null });
        await clock.advance(500);
      }
      fire(CompositionEvent, 'compositionend', { data: '你' });
      fire(KeyboardEvent, 'keydown', { key: 'Enter', keyCode: 229 });
      expect(sent).to.eql([]);
      await clock.advance(300);
      expect(sent).to.eql(['你']);
    });
  });
}
