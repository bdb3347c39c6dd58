import { expect } from '@open-wc/testing';
import { parseLinkHeader } from '../../../core/paging/link-header.ts';
import { parseJson } from '../../../core/paging/parse-json.ts';
import { pathReader } from '../../../core/paging/read-path.ts';
import fc from 'fast-check';
import { paginate } from './fake-api.js';

const SEEDED = { seed: 4, numRuns: 500 };
const soup = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((list) => list.join(''));

describe('parseLinkHeader', () => {
  for (const [header, next] of [
    ['</a?x=1,2;3>; rel="next"', '/a?x=1,2;3'],
    ['</p>; rel=prev,</n>;REL = Next', '/n'],
    ["< /n > ; rel='next'", '/n'],
    ['</p>; title="a, </x>; rel=next"; rel=prev', undefined],
    ['</n>; title="\\""; rel="last next", </m>; rel=next', '/n'],
    ['</n>; rel="next-archive"', undefined],
  ]) {
    it(`reads ${header}`, () => expect(parseLinkHeader(header).get('next')).to.equal(next));
  }

  it('gives only targets that are in the header, whatever it holds', () => {
    const headers = soup(
      '<',
      '>',
      ';',
      ',',
      '"',
      '\\',
      ' ',
      'rel',
      '=',
      'next',
      '/a',
      '__proto__',
      '</b>; rel=',
    );
    fc.assert(
      fc.property(headers, (header) => {
        for (const target of parseLinkHeader(header).values()) expect(header).to.include(target);
      }),
      SEEDED,
    );
  });

  it('gets through very long runs of one piece', () => {
    for (const piece of ['<', '; ', ';a="', ' ', '\\"', ';a']) {
      expect(parseLinkHeader(`;${piece.repeat(100_000)}`).size).to.equal(0);
    }
  });
});

describe('pathReader', () => {
  it('reads members, indexes, dotted names, getters and the value itself', () => {
    const item = {
      a: [{ b: 0 }],
      x: { '@odata.count': 7 },
      url: new URL('https://shop.example/p'),
    };
    const read = (path) => pathReader(path)(item);
    expect(
      ['a[0].b', ' a . 0 . b', 'a.length', 'x.@odata.count', 'url.pathname', '.', 'a.c.0'].map(
        read,
      ),
    ).to.eql([0, 0, 1, 7, '/p', item, undefined]);
  });

  it('never reaches a prototype or a function', () => {
    const paths = soup(
      '.',
      '.',
      '[',
      ']',
      'a',
      '0',
      '__proto__',
      'constructor',
      'prototype',
      'toString',
      'map',
    );
    const item = { a: [{ a: 'text' }] };
    const reachable = [undefined, item, item.a, item.a[0], 'text', 't'];
    fc.assert(
      fc.property(paths, (path) => reachable.includes(pathReader(path)(item))),
      { ...SEEDED, examples: [['__proto__'], ['a.__proto__'], ['constructor.name'], ['a.map']] },
    );
  });
});

describe('parseJson', () => {
  it('changes only whole numbers that a double cannot hold', () => {
    const text =
      '[-9007199254740993, 9007199254740991, 0.12345678901234567, 1e21, "\\":12345678901234567890"]';
    expect(parseJson(text)).to.eql(['-9007199254740993', ...JSON.parse(text).slice(1)]);
  });

  it('reads such a number with a needless point alike', () => {
    expect(parseJson('[9007199254740993.0]')).to.eql(['9007199254740993']);
  });

  it('keeps any other JSON around such a number as it is', () => {
    const values = fc.json().filter((text) => !/\d{16}/.test(text));
    fc.assert(
      fc.property(values, (text) => {
        expect(parseJson(`[${text},18446744073709551615]`)).to.eql([
          JSON.parse(text),
          '18446744073709551615',
        ]);
      }),
      SEEDED,
    );
  });
});

describe('Paginator, given any response,', () => {
  it('ends or explains itself, and touches no prototype', async () => {
    const name = fc.constantFrom(
      ...'data items next href links meta total count has_more last cursor code message error id toString __proto__'.split(
        ' ',
      ),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, false, 0, 2, -1, '', 'a', '/n?x', 'http://[', '\ud800'),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.array(fc.tuple(name, tie('value')), { maxLength: 5 }).map(Object.fromEntries),
      ),
    }));
    const bodies = fc.array(
      fc.tuple(value, name, value).map(([data, key, more]) => ({ data: [data], [key]: more })),
      { minLength: 1, maxLength: 3 },
    );
    const src = fc.constantFrom('/a', '/a?p={page}', '/a?c={cursor}');
    await fc.assert(
      fc.asyncProperty(src, bodies, async (src, bodies) => {
        const { pages, requests } = paginate(
          { src },
          () => bodies[requests.length - 1] ?? bodies.at(-1),
        );
        try {
          while (!pages.done && requests.length < 200) await pages.next();
        } catch (error) {
          expect(error.message).to.match(/items-path|next-path|item-key|with an error/);
        }
        expect(requests.length).to.be.below(200);
        expect(Object.keys(Object.prototype)).to.eql([]);
      }),
      SEEDED,
    );
  });
});
