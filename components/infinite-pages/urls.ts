import { parseUrl } from '../../core/http/url.js';

/** Attributes that hold one URL. Other lazy loaders keep theirs in `data-src`. */
const SINGLE_URL = /^((xlink:)?href|(data-)?src|(form)?action|poster|cite)$/;
const SRCSET = /^(data-)?srcset$/;
/** A candidate's URL may have commas inside it, but not at its end. Then come its descriptors. */
const SRCSET_CANDIDATE = /([^\s,](?:\S*[^\s,])?)([^,]*)/g;
const CSS_URL = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)/gi;

export const withoutFragment = (url: string): string => url.split('#')[0]!;

/** An element and all the elements in it, those in its templates included. */
export function elementsIn(root: Element): Element[] {
  const elements = [root, ...root.querySelectorAll('*')];
  const templates = elements.filter((element) => element instanceof HTMLTemplateElement);
  return elements.concat(
    templates.flatMap(({ content }) => [...content.children].flatMap(elementsIn)),
  );
}

/**
 * Keeps an element's URLs leading where they do from the base `from`, when the base becomes `to`.
 * Those that lead to the same place from both are left as they are written.
 */
export function rebaseUrls(element: Element, from: string, to: string): void {
  const rebase = (url: string): string => {
    // `#icon` names something in the same document, and an empty `action` its current address.
    if (/^\s*(#|$)/.test(url)) return url;
    const meant = parseUrl(url, from)?.href ?? url;
    return meant === parseUrl(url, to)?.href ? url : meant;
  };
  const rebaseCss = (whole: string, double?: string, single?: string, bare?: string): string => {
    const url = double ?? single ?? bare!;
    return rebase(url) === url ? whole : `url("${rebase(url)}")`;
  };

  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name)!;
    let rebased = value;
    if (SINGLE_URL.test(name)) rebased = rebase(value);
    else if (name === 'style') rebased = value.replace(CSS_URL, rebaseCss);
    else if (SRCSET.test(name))
      rebased = value.replace(SRCSET_CANDIDATE, (_, url: string, rest) => rebase(url) + rest);
    if (rebased !== value) element.setAttribute(name, rebased);
  }
}
