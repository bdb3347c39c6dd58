import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { mayBeReplayed, readLimit } from '../../../core/http/limit-headers.ts';

const NOW = Date.UTC(2027, 0, 6);
const httpDate = (time) => new Date(time).toUTCString();

function read(headers, date = NOW) {
  const limit = readLimit(new Headers(headers), date);
  return limit && [limit.remaining, limit.reset];
}

describe('readLimit', () => {
  const legacy = (reset) => ({ 'X-RateLimit-Remaining': '4', 'X-RateLimit-Reset': reset });

  for (const [dialect, headers] of Object.entries({
    'draft 8': { RateLimit: '"min";r=4;t=20', 'RateLimit-Policy': '"min";q=60;w=60' },
    'draft 8 with spaces': { RateLimit: '"60-in-1min"; r=4; t=20' },
    'draft 8 under a misleading name': { RateLimit: '"a, \\"b\\";r=0;t=9";t=20;r=4;pk=:cj0w:' },
    'draft 7': { RateLimit: 'limit=60, remaining=4, reset=20' },
    'draft 7 in capitals': { RateLimit: 'Limit=60,Remaining = 4,Reset=20' },
    'draft 6': { 'RateLimit-Limit': '60', 'RateLimit-Remaining': '4', 'RateLimit-Reset': '20' },
    'epoch seconds': legacy(NOW / 1000 + 20),
    'epoch milliseconds': legacy(NOW + 20_000),
    'seconds from now': legacy('20'),
    'an ISO date': legacy('2027-01-06T00:00:20.000000Z'),
    'an HTTP date': legacy(httpDate(NOW + 20_000)),
    'Reset-After, which outranks Reset': { ...legacy('1'), 'X-RateLimit-Reset-After': '20.0' },
    'X-Rate-Limit': { 'X-Rate-Limit-Remaining': '4.0', 'X-Rate-Limit-Reset': '20' },
    'X-RateLimit beside an unreadable RateLimit': { ...legacy('20'), RateLimit: 'yes' },
  })) {
    it(`reads ${dialect}`, () => expect(read(headers)).to.eql([4, 20_000]));
  }

  it('keeps the fraction of a second', () => {
    expect(read({ ...legacy('9'), 'X-RateLimit-Reset-After': '1.25' })).to.eql([4, 1250]);
  });

  it('gives the quota that runs out first, and of equals the one that lasts longer', () => {
    expect(read({ RateLimit: '"sec";r=9;t=1, "min";r=2;t=30' })).to.eql([2, 30_000]);
    expect(read({ RateLimit: '"sec";r=0;t=1, "min";r=0;t=30' })).to.eql([0, 30_000]);
  });

  it("measures a moment by the server's clock where the local one is wrong", () => {
    const headers = { ...legacy(NOW / 1000 + 20), date: httpDate(NOW) };
    expect(read(headers, NOW + 400)).to.eql([4, 19_600]);
    expect(read(headers, NOW + 3.6e6)).to.eql([4, 20_000]);
    expect(read(headers, NOW - 3.6e6)).to.eql([4, 20_000]);
  });

  it('finds no quota without a readable count', () => {
    for (const remaining of ['', '-1', 'many']) {
      expect(read({ ...legacy('20'), 'X-RateLimit-Remaining': remaining })).to.equal(undefined);
    }
    expect(read({ 'X-RateLimit-Limit': '60' })).to.equal(undefined);
  });

  it('gives nothing or a whole count and a finite wait for any text', () => {
    const piece = fc.constantFrom(
      ...'r t = ; , " \\ 4 20 . - 1800000000 remaining reset'.split(' '),
      ' ',
    );
    const text = fc.oneof(
      fc.string(),
      fc.nat().map(String),
      fc.array(piece, { size: 'medium' }).map((pieces) => pieces.join('')),
    );
    const names = ['ratelimit', 'x-ratelimit-remaining', 'x-ratelimit-reset', 'date'];
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom(...names), text), (headers) => {
        const [remaining, reset] = read(headers) ?? [0, 0];
        return Number.isInteger(remaining) && remaining >= 0 && reset >= 0 && reset < Infinity;
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('mayBeReplayed', () => {
  const [fresh, old] = [httpDate(NOW), httpDate(NOW - 30_000)];

  for (const [what, headers, expected] of [
    [
      'may be kept and has an old Date',
      { 'cache-control': 'private, max-age=60', date: old },
      true,
    ],
    ['may be kept and hides its Date', { 'cache-control': 'max-age=60' }, true],
    ['may be kept by heuristics', { 'last-modified': old, date: old }, true],
    ['comes from a shared cache', { age: '12', date: fresh }, true],
    ['may be kept but is dated now', { 'cache-control': 'max-age=60', date: fresh }, false],
    ['may not be kept', { 'cache-control': 'no-store', 'last-modified': old, date: old }, false],
    ['is always revalidated', { 'cache-control': 'max-age=0', date: old }, false],
    ['says nothing of caching', {}, false],
  ]) {
    it(`is ${expected} for a response that ${what}`, () => {
      expect(mayBeReplayed(new Headers(headers), NOW)).to.equal(expected);
    });
  }
});
