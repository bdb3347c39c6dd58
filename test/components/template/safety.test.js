import { expect } from '@open-wc/testing';
import { Template } from '../../../components/template/template.ts';
import fc from 'fast-check';
import { attribute, compile } from './stamp.js';

const soup = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((list) => list.join(''));
const SEEDED = { seed: 6, numRuns: 1000 };

describe('Data in a template', () => {
  it('is never markup', () => {
    const name = '<img src=x onerror=alert(1)>';
    const row = compile('<p data-text="name" data-attr-title="name"></p>').show({ name });
    expect([row.childElementCount, row.textContent, row.title]).to.eql([0, name, name]);
  });

  for (const [tag, name, binding, x, expected] of [
    ['a', 'href', 'x', ' JavaScript:alert(1)', null],
    ['a', 'href', 'x', '\x01java\tscript:alert(1)', null],
    ['a', 'href', 'java{x}:alert(1)', 'script', null],
    ['button', 'formaction', 'x', 'javascript:alert(1)', null],
    ['iframe', 'src', 'x', 'data:text/html,a', null],
    ['img', 'src', 'x', 'data:image/gif,a', 'data:image/gif,a'],
    ['img', 'src', 'x', '', null],
    ['a', 'href', '{x}', 'mailto:shop@example.com', 'mailto:shop@example.com'],
    ['a', 'title', 'x', 'JavaScript: a guide', 'JavaScript: a guide'],
    ['a', 'href', '/u/{x}', 'a/b?c#d é', '/u/a%2Fb%3Fc%23d%20%C3%A9'],
    ['a', 'href', '/u/{x}/edit', '..', null],
    ['a', 'href', '/u/{x}', undefined, null],
    ['a', 'href', '/find?q={x}', '', '/find?q='],
    ['a', 'href', '{x}?w=2', '/photos/1', '/photos/1?w=2'],
    ['a', 'href', '{x}.html', 'a#b', 'a%23b.html'],
    ['img', 'srcset', '{x} 1x, {x}?big 2x', '/a', '/a 1x, /a?big 2x'],
    ['p', 'style', 'color: {x}', 'red; position: fixed', null],
    ['p', 'style', 'background: {x}', 'URL(/track)', null],
  ]) {
    it(`makes ${name}="${binding}" of <${tag}> ${expected} for ${JSON.stringify(x)}`, () => {
      expect(attribute(tag, name, binding, { x })).to.equal(expected);
    });
  }

  for (const markup of [
    '<p data-attr-onclick="."></p>',
    '<iframe data-attr-srcdoc="."></iframe>',
    '<script data-text="."></script>',
    '<script data-attr-src="."></script>',
    '<style data-text="."></style>',
    '<base data-attr-href=".">',
    '<object data-attr-data="."></object>',
    '<svg><a><set attributeName="href" data-attr-to="."></set></a></svg>',
  ]) {
    it(`is kept out of ${markup}`, () => {
      const { template, warnings } = compile(markup);
      expect(template.row('payload').outerHTML).not.to.include('payload');
      expect(warnings.join()).to.include('data must not become code');
    });
  }

  it('gives no link that runs code, and stays within its segment', () => {
    const { template } = compile(
      '<p><a data-attr-href="."></a><a data-attr-href="https://shop.example/u/{.}/x"></a></p>',
    );
    const values = soup(
      'java',
      'JAVA',
      'script',
      ':',
      'data',
      '\t',
      '\n',
      ' ',
      '\0',
      '.',
      '/',
      '\\',
      '%2e',
      '?',
      '\ud800',
    );
    fc.assert(
      fc.property(values, (value) => {
        const [whole, part] = template.row(value).children;
        expect(whole.protocol).not.to.be.oneOf(['javascript:', 'data:']);
        if (part.href) expect(part.href).to.match(/^https:\/\/shop\.example\/u\/[^/?#]+\/x$/);
      }),
      SEEDED,
    );
  });
});

describe('Any binding', () => {
  it('is used or reported, without a throw or a look at a prototype', () => {
    const names = fc.constantFrom(
      'data-text',
      'data-if',
      'data-each',
      'data-format',
      'data-attr-href',
      'data-attr-style',
      'data-attr-1',
      'data-attr-',
    );
    const bindings = soup(
      '{',
      '}',
      '.',
      '[',
      ']',
      ' ',
      'a',
      '0',
      '__proto__',
      'constructor',
      'name',
      'date',
      'currency:',
    );
    fc.assert(
      fc.property(fc.dictionary(names, bindings), fc.anything(), (attributes, a) => {
        const element = document.createElement('template');
        const node = element.content.appendChild(document.createElement('a'));
        for (const entry of Object.entries(attributes)) node.setAttribute(...entry);
        const row = new Template(element, document.body, () => {}).row({ a });
        expect(row.textContent).not.to.match(/Object|function/);
      }),
      SEEDED,
    );
  });
});
