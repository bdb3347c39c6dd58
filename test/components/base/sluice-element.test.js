import { expect, fixture } from '@open-wc/testing';
import { duration, flag } from '../../../components/base/settings.ts';
import { SluiceElement } from '../../../components/base/sluice-element.ts';

class Probe extends SluiceElement {
  static properties = { maxWait: duration(300), eager: flag() };
  log = [];
  attached() {
    this.log.push(`attached ${this.maxWait}`);
  }
  moved() {
    this.log.push('moved');
  }
  detached() {
    this.log.push('detached');
  }
}
customElements.define('test-probe', Probe);

describe('SluiceElement', () => {
  it('reads attributes and properties alike, and falls back when they are removed', async () => {
    const probe = await fixture('<test-probe max-wait=" 1.5 S " eager></test-probe>');
    expect([probe.maxWait, probe.eager]).to.eql([1500, true]);
    probe.maxWait = '20ms';
    expect(probe.maxWait).to.equal(20);
    probe.removeAttribute('max-wait');
    probe.removeAttribute('eager');
    expect([probe.maxWait, probe.eager]).to.eql([300, false]);
  });

  it('tells a move from a removal', async () => {
    const probe = await fixture('<test-probe></test-probe>');
    probe.parentNode.prepend(probe);
    await probe.updateComplete;
    probe.remove();
    await probe.updateComplete;
    expect(probe.log).to.eql(['attached 300', 'moved', 'detached']);
  });
});
