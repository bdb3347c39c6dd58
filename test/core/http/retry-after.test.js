import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { retryAfter } from '../../../core/http/retry-after.ts';

const NOW = Date.UTC(2027, 0, 6, 8, 49, 7);
const read = (headers, date = NOW) => retryAfter(new Headers(headers), date);

describe('retryAfter', () => {
  for (const [text, wait] of [
    ['2', 2000],
    ['0', 0],
    ['2.0', 2000],
    ['1.5', 1500],
    ['120', 120_000],
    ['Wed, 06 Jan 2027 08:49:37 GMT', 30_000],
    ['Wednesday, 06-Jan-27 08:49:37 GMT', 30_000],
    ['Wed Jan  6 08:49:37 2027', 30_000],
    ['wed, 06 jan 2027 08:49:37 gmt', 30_000],
    ['2027-01-06T08:49:37Z', 30_000],
    ['2027-01-06T08:49:37', 30_000],
    ['Wed, 06 Jan 2027 08:00:00 GMT', 0],
  ]) {
    it(`reads "${text}" as ${wait} ms`, () => expect(read({ 'retry-after': text })).to.equal(wait));
  }

  it('takes the longest where a proxy has added a second header', () => {
    expect(read({ 'retry-after': '1, 3' })).to.equal(3000);
  });

  it('finds no wait in what is neither a number nor a date', () => {
    for (const text of ['', '-1', 'soon', '0x10', '1e3', 'Infinity', 'May 5', '9'.repeat(400)]) {
      expect(read({ 'retry-after': text }), text).to.equal(undefined);
    }
    expect(read({})).to.equal(undefined);
  });

  it('prefers retry-after-ms', () => {
    expect(read({ 'retry-after': '1', 'retry-after-ms': '250' })).to.equal(250);
  });

  it("measures a date by the server's clock, however wrong the local one is", () => {
    const headers = {
      date: 'Wed, 06 Jan 2027 08:49:30 GMT',
      'retry-after': 'Wed, 06 Jan 2027 08:49:37 GMT',
    };
    expect([read(headers, NOW + 3.6e6), read(headers, 0)]).to.eql([7000, 7000]);
  });

  it('gives nothing or a finite wait for any text', () => {
    const piece = fc.constantFrom(
      'Wed',
      ', ',
      '06',
      ' ',
      'Jan',
      '2027',
      '08:49:37',
      'GMT',
      '-',
      '.',
      'T',
    );
    const text = fc.oneof(
      fc.string(),
      fc.array(piece).map((pieces) => pieces.join('')),
    );
    fc.assert(
      fc.property(text, text, (after, date) => {
        const wait = read({ 'retry-after': after, date });
        return wait === undefined || (wait >= 0 && Number.isFinite(wait));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
