import { unsafeCSS } from '@lit/reactive-element';

/** A page with more sizes than this makes some of their sheets twice. */
const MAX_SHEETS = 500;

export interface Size {
  width?: number;
  height?: number;
}

const sheets = new Map<string, CSSStyleSheet | undefined>();
const adopted = new WeakMap<Element, CSSStyleSheet | undefined>();

/**
 * Sizes a host as the browser sizes an `<img>` or `<video>` with `height: auto`. The `width`
 * attribute is a default for the CSS width. The shape is the file's own once that is known, and
 * until then that of the attributes.
 *
 * The rules go in a sheet, so the page's CSS outranks them and the host's attributes are untouched.
 */
export function reserveSpace(host: Element, { width, height }: Size, natural?: Size): void {
  const shape = natural ?? { width, height };
  const hasShape = shape.width && shape.height;
  const rules =
    (width === undefined ? '' : `width:${width}px;height:auto;`) +
    (hasShape ? `aspect-ratio:auto ${shape.width}/${shape.height};` : '') +
    (hasShape ? `contain-intrinsic-size:${shape.width}px ${shape.height}px;` : '');
  if (sheets.size >= MAX_SHEETS) sheets.clear();
  if (rules && !sheets.has(rules)) sheets.set(rules, unsafeCSS(`:host{${rules}}`).styleSheet);
  const [old, sheet] = [adopted.get(host), sheets.get(rules)];
  if (!old && !sheet) return;
  const list = host.shadowRoot!.adoptedStyleSheets;
  const index = old ? list.indexOf(old) : -1;
  if (index >= 0 && sheet === old) return;
  adopted.set(host, sheet);
  if (index >= 0) list.splice(index, 1);
  if (sheet) list.push(sheet);
}
