import { expect } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { click, record, submissions } from '../interaction.js';
import { mount, press, SHAPES, type } from './mount.js';

const entries = (form) => [...new FormData(form)];

describe('the field of a bare <debounced-input>', () => {
  const clock = useVirtualClock();
  const inForm = (attributes, rest = '') => mount(`<form>${SHAPES.bare(attributes)}${rest}</form>`);

  it('is in its form’s data with every keystroke, under its current name', async () => {
    const { host, form } = await inForm('value="la"');
    const atInput = record(form, 'input', () => entries(form));
    await type('m');
    expect(atInput).to.eql([[['q', 'lam']]]);
    host.name = 'search';
    await host.updateComplete;
    expect([entries(form), host.form]).to.eql([[['search', 'lam']], form]);
  });

  it('returns to its value attribute on a reset, and reports that', async () => {
    const { form, sent } = await inForm('value="desk"', '<button type="reset">Reset</button>');
    await type('s');
    await click(form.querySelector('button'));
    await clock.drain();
    expect([entries(form), sent]).to.eql([[['q', 'desk']], ['desks', 'desk']]);
  });

  it('is disabled by its attribute, its property and its fieldset', async () => {
    const { host, form, field } = await mount(
      `<form><fieldset>${SHAPES.bare('disabled')}</fieldset></form>`,
    );
    const state = async () => (await host.updateComplete) && [field.disabled, entries(form).length];
    expect(await state()).to.eql([true, 0]);
    host.disabled = false;
    await host.updateComplete;
    expect(await state()).to.eql([false, 1]);
    form.firstElementChild.disabled = true;
    expect(await state()).to.eql([true, 0]);
  });

  it('holds its form back while required and empty, or not of its type', async () => {
    const { host, form } = await inForm('required type="email"');
    const submitted = submissions(form);
    await press('Enter');
    expect(host.validity.valueMissing).to.equal(true);
    await type('a');
    expect([host.validity.typeMismatch, form.checkValidity()]).to.eql([true, false]);
    await type('@example.com');
    await press('Enter');
    expect(submitted).to.eql(['q=a%40example.com']);
  });

  it('submits through the form’s first submit button, and not if that is disabled', async () => {
    const buttons = '<button type="button">No</button><button name="go" value="1">Go</button>';
    const { form } = await inForm('', buttons);
    const submitted = submissions(form);
    await press('Enter');
    form.elements.go.disabled = true;
    await press('Enter');
    expect(submitted).to.eql(['q=&go=1']);
  });

  it('does not submit on an Enter that a handler prevents', async () => {
    const { host, form } = await inForm();
    const submitted = submissions(form);
    host.addEventListener('keydown', (event) => event.preventDefault());
    await press('Enter');
    expect(submitted).to.eql([]);
  });

  it('sends input and change from the host, as v-model and ngModel expect', async () => {
    const { page, host } = await inForm('', '<input>');
    const heard = ['input', 'change'].map((name) => record(page, name, ({ target }) => target));
    await type('a');
    await press('Tab');
    expect(heard).to.eql([[host], [host]]);
  });

  for (const [kind, markup] of Object.entries({
    'that points at it': `<label for="q"><span>Find</span></label>${SHAPES.bare('id="q"')}`,
    'around it': `<label><span>Find</span>${SHAPES.bare()}</label>`,
  })) {
    it(`is named and focused by a label ${kind}`, async () => {
      const { page, host, field } = await mount(markup);
      field.blur();
      await click(page.querySelector('span'));
      expect(host.shadowRoot.activeElement === field).to.equal(true);
      expect(field.ariaLabelledByElements.map(({ textContent }) => textContent)).to.eql(['Find']);
    });
  }

  it('gives way to a control that arrives later, and hands it the value', async () => {
    const { host, form, sent } = await inForm('value="lamp"');
    host.innerHTML = '<input name="q">';
    await clock.drain();
    expect(host.shadowRoot.querySelector('input')).to.equal(null);
    expect([entries(form), sent]).to.eql([[['q', 'lamp']], []]);
  });
});
