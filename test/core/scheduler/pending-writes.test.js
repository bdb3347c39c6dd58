import { expect } from '@open-wc/testing';
import { range } from '../../support/observe.js';
import { virtualSite } from '../../support/virtual-site.js';

describe('a page with a backlog', () => {
  for (const [backlog, count, init, asks] of [
    ['a few writes', 5, { method: 'POST', body: 'text' }, false],
    ['300 reads', 300, { method: 'GET' }, false],
    ['one large write that has left', 1, { method: 'POST', body: 'a'.repeat(100_000) }, false],
    ['300 writes', 300, { method: 'POST' }, true],
    ['large writes', 5, { method: 'POST', body: '字'.repeat(10_000) }, true],
  ]) {
    it(`${asks ? 'asks' : 'does not ask'} before the user leaves ${backlog}`, async () => {
      const { clock, start } = virtualSite({ concurrency: 1 }, () => ({ latency: 100 }));
      const isAsked = () => !dispatchEvent(new Event('beforeunload', { cancelable: true }));
      range(count).forEach((id) => start(`/log/${id}`, init));
      await clock.advance(10);
      expect(isAsked()).to.equal(asks);
      await clock.drain();
      expect(isAsked()).to.be.false;
    });
  }
});
