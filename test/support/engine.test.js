import { expect, fixture, oneEvent, nextFrame } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import { sendWheel } from './engine.js';

const POSITION = [40, 40];
const UNDER_POINTER = 'position: fixed; top: 0; left: 0; width: 200px; height: 100px';

describe('the driver', () => {
  it('types, edits and moves the focus with real keys', async () => {
    const [first, second] = (await fixture('<p><input><input></p>')).children;
    first.focus();
    await sendKeys({ type: 'Lamp 1!x' });
    await sendKeys({ press: 'Backspace' });
    expect(first.value).to.equal('Lamp 1!');
    await sendKeys({ press: 'Tab' });
    expect(second.matches(':focus')).to.equal(true);
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ up: 'Shift' });
    expect(first.matches(':focus')).to.equal(true);
  });

  it('submits a form with Enter', async () => {
    const form = await fixture('<form onsubmit="return false"><input></form>');
    const submitted = oneEvent(form, 'submit');
    form[0].focus();
    await sendKeys({ press: 'Enter' });
    expect((await submitted).isTrusted).to.equal(true);
  });

  it('clicks with a real mouse', async () => {
    const button = await fixture(`<button style="${UNDER_POINTER}"></button>`);
    const clicked = oneEvent(button, 'click');
    await sendMouse({ type: 'click', position: POSITION });
    await resetMouse();
    expect(await clicked).to.include({ isTrusted: true, clientX: 40, clientY: 40 });
  });

  it('scrolls with a real wheel', async () => {
    const scroller = await fixture(
      `<div style="${UNDER_POINTER}; overflow: auto"><div style="height: 999px"></div></div>`,
    );
    await sendWheel({ position: POSITION, deltaY: 120 });
    while (scroller.scrollTop < 120) await nextFrame();
    expect(scroller.scrollTop).to.equal(120);
  });

  it('starts at 800 by 600 and resizes the viewport', async () => {
    expect([innerWidth, innerHeight]).to.deep.equal([800, 600]);
    await setViewport({ width: 500, height: 700 });
    expect([innerWidth, innerHeight]).to.deep.equal([500, 700]);
  });
});
