import { encodeUrlPart } from '../../core/paging/encode-url-part.js';
import { compilePath, compilePattern, isPattern, type Fill } from './expression.js';
import { toText } from './format.js';

/**
 * Attributes that hold a URL. `action`, `cite` and `ping` must match in full, unlike
 * `data-shipping`.
 */
const URL_ATTRIBUTE = /(href|src|srcset|url|\bposter)$|^((form)?action|cite|ping)$/;
/** Attributes for which `"false"` differs from absent. */
const KEEPS_FALSE_AS_TEXT = /^(aria-|data-|value$|draggable$|spellcheck$|contenteditable$)/;
/** Elements that only display a `data:` URL. A frame or a link could run scripts from it. */
const SHOWS_MEDIA = /img|image|source|video|audio|track/;
/** Text that would end a CSS value, or make it load a resource. */
const BREAKS_OUT_OF_CSS = /[;{}\\]|(url|image|image-set|src)\(/i;

const fillUrl: Fill = (value, before) => {
  const text = toText(value);
  // At the start of a URL, or of a candidate in a srcset, a value may be a base: `{url}?w=200`.
  if (/^\s*$|,\s+$/.test(before) && /^(https?:|\/)/i.test(text)) return text;
  // Encoding cannot make `..` safe, and an empty segment would address a different resource.
  if (!/[?#]/.test(before) && /^\.{0,2}$/.test(text)) return undefined;
  return encodeUrlPart(text);
};

const fillStyle: Fill = (value) => {
  const text = toText(value);
  return BREAKS_OUT_OF_CSS.test(text) ? undefined : text;
};

/**
 * Compiles `data-attr-name="binding"` to a function that returns the value, or `undefined` for
 * none.
 */
export function compileAttribute(
  element: Element,
  name: string,
  binding: string,
): (item: unknown) => string | undefined {
  if (/^(on|srcdoc$|sandbox$|data-(attr-|text$|if$|unless$|each$))/.test(name)) {
    throw new TypeError(`data-attr-${name} is ignored: data must not become code or markup`);
  }
  const isUrl = URL_ATTRIBUTE.test(name);
  const fill = isUrl ? fillUrl : name === 'style' ? fillStyle : toText;
  const read = isPattern(binding)
    ? compilePattern(binding, fill)
    : compileSinglePath(element, name, binding);
  if (name === 'class' && element.classList.length) {
    const fixed = element.classList.value;
    return (item) => `${fixed} ${read(item) ?? ''}`.trim();
  }
  if (!isUrl) return read;
  const forbidden = SHOWS_MEDIA.test(element.localName) ? /^\w+script:/i : /^(\w+script|data):/i;
  return (item) => {
    const url = read(item);
    // URL parsers skip spaces and control characters, so those must not hide a scheme.
    return url && !forbidden.test(url.replace(/[^!-~]/g, '')) ? url : undefined;
  };
}

function compileSinglePath(
  element: Element,
  name: string,
  path: string,
): (item: unknown) => string | undefined {
  const read = compilePath(path);
  const keepsFalse = KEEPS_FALSE_AS_TEXT.test(name);
  // `disabled="0"` would still disable.
  const isFlag =
    !keepsFalse && (name === 'readonly' || typeof element[name as keyof Element] === 'boolean');
  return (item) => {
    const value = read(item);
    if (isFlag || (!keepsFalse && typeof value === 'boolean')) return value ? '' : undefined;
    if (value == null) return undefined;
    return name === 'style' ? fillStyle(value, '') : toText(value);
  };
}
