import { languageOf } from '../dom/language.js';
import { compileAttribute } from './attribute-value.js';
import { detach } from './detach.js';
import { compilePath, compilePattern, isPattern } from './expression.js';
import { compileFormat, toText } from './format.js';

/** Elements whose text or attributes are code, or change how the page loads. */
const UNSAFE_ELEMENTS = /^(script|style|base|meta|link|object|embed|animate|set)$/;

const BLOCKS = ['data-each', 'data-if', 'data-unless'];
/** Matches an element that may be left out or repeated. */
export const BLOCK = '[data-each],[data-if],[data-unless]';

/** Writes an item into one copy of a template. */
export type Bind = (item: unknown) => void;

/** Creates a copy of a template. Call its `bind` to fill in an item. */
export type InstanceFactory<Root extends Node> = () => { root: Root; bind: Bind };

/** Takes the copy of the node that it was compiled from, and returns a function to update it. */
type Binding = (node: never) => Bind;

export interface Context {
  host: Element;
  warn(message: string): void;
  /** Called with each new copy, of the template or of a block in it. */
  onCopy?: (root: Node) => void;
}

/**
 * Parses the bindings under `source` once, and records the path of child indexes to each bound
 * node. Creating a copy then takes only a clone and a walk along those paths.
 */
export function compile<Root extends Node>(source: Root, context: Context): InstanceFactory<Root> {
  const parts: { childPath: number[]; binding: Binding }[] = [];

  const visit = (node: Node, childPath: number[]): void => {
    const add = (create: () => Binding): void => {
      try {
        parts.push({ childPath, binding: create() });
      } catch (error) {
        context.warn((error as Error).message);
      }
    };
    if (node instanceof Element) {
      if (node.matches(BLOCK)) return add(() => blockBinding(node, context));
      // Safari fetches twice when src comes before srcset.
      const names = node
        .getAttributeNames()
        .sort((one, other) => Number(one === 'data-attr-src') - Number(other === 'data-attr-src'));
      // The options of a <select> need their values before it can be given its own.
      if (node.localName !== 'template' && !node.hasAttribute('data-text'))
        visitChildren(node, childPath);
      for (const name of names) {
        if (!/^data-(text$|attr-.)/.test(name)) continue;
        const value = node.getAttribute(name)!;
        add(() => {
          if (UNSAFE_ELEMENTS.test(node.localName)) {
            throw new TypeError(
              `${name} is ignored on <${node.localName}>: data must not become code`,
            );
          }
          return name === 'data-text'
            ? textBinding(node, value, context)
            : attributeBinding(node, name.slice('data-attr-'.length), value);
        });
      }
    } else visitChildren(node, childPath);
  };
  const visitChildren = (node: Node, childPath: number[]): void =>
    [...node.childNodes].forEach((child, index) => visit(child, [...childPath, index]));
  visit(source, []);

  return () => {
    // The copy stays inert until it is inserted: nothing loads or upgrades before it has its data.
    const root = source.cloneNode(true) as Root;
    context.onCopy?.(root);
    const binds = parts.map(({ childPath, binding }) =>
      binding(childPath.reduce(childAt, root) as never),
    );
    return {
      root,
      bind(item) {
        for (const bind of binds) bind(item);
      },
    };
  };
}

/** Steps through siblings, since `childNodes` would allocate a live list for every copy. */
function childAt(parent: Node, index: number): Node {
  let child = parent.firstChild!;
  while (index--) child = child.nextSibling!;
  return child;
}

function textBinding(source: Element, binding: string, context: Context): Binding {
  const written = source.getAttribute('data-format');
  const ownLanguage = languageOf(source);
  let format = toText;
  try {
    if (written) format = compileFormat(written, () => ownLanguage ?? languageOf(context.host));
  } catch (error) {
    context.warn((error as Error).message);
  }
  const pattern = isPattern(binding);
  const read = pattern ? compilePattern(binding, format) : compilePath(binding);
  const show = pattern ? toText : format;
  source.replaceChildren('');
  return (element: Element) => {
    const node = element.firstChild as Text;
    let shown = '';
    return (item) => {
      const text = show(read(item));
      if (text !== shown) node.data = shown = text;
    };
  };
}

function attributeBinding(source: Element, name: string, binding: string): Binding {
  const read = compileAttribute(source, name, binding);
  // Throws now, and not for every item, if the name is not one that an attribute can have.
  document.createAttribute(name);
  if (name === 'style') return styleBinding(source as HTMLElement, read);
  source.removeAttribute(name);
  // After user input, and always for <select>, only setting the property changes what is shown.
  const isControlState = /^(input (value|checked)|(select|textarea) value)$/.test(
    `${source.localName} ${name}`,
  );
  return (element: HTMLInputElement) => {
    let shown: string | undefined;
    return (item) => {
      const text = read(item);
      if (text === shown) return;
      shown = text;
      if (text === undefined) element.removeAttribute(name);
      else element.setAttribute(name, text);
      if (!isControlState || element.type === 'file') return;
      if (name === 'value') element.value = text ?? '';
      else element.checked = text !== undefined;
    };
  };
}

/** Goes through the CSSOM, which a strict CSP allows, and keeps the author's own declarations. */
function styleBinding(source: HTMLElement, read: (item: unknown) => string | undefined): Binding {
  const fixed = source.hasAttribute('style') ? source.style.cssText : '';
  return ({ style }: HTMLElement) => {
    let shown: string | undefined;
    return (item) => {
      const text = read(item);
      if (text !== shown) style.cssText = fixed + ((shown = text) ?? '');
    };
  };
}

/** Handles `data-each`, `data-if` and `data-unless`. An omitted element is never created. */
function blockBinding(source: Element, context: Context): Binding {
  const paths = BLOCKS.map((name) => source.getAttribute(name));
  for (const name of BLOCKS) source.removeAttribute(name);
  source.replaceWith(source.ownerDocument.createComment(''));
  const [each, when, unless] = paths.map((path) => (path === null ? undefined : compilePath(path)));
  const createInstance = compile(source, context);
  const isTruthy = (value: unknown): boolean =>
    Boolean(Array.isArray(value) ? value.length : value);
  const passes = (value: unknown): boolean =>
    (!when || isTruthy(when(value))) && !isTruthy(unless?.(value));
  return (end: Comment) => {
    const copies: ReturnType<typeof createInstance>[] = [];
    return (item) => {
      const all = each ? each(item) : [item];
      const values: unknown[] = Array.isArray(all) ? all.filter(passes) : [];
      while (copies.length > values.length) detach(copies.pop()!.root);
      values.forEach((value, index) => {
        const { root, bind } = (copies[index] ??= createInstance());
        bind(value);
        if (!root.parentNode) end.before(root);
      });
    };
  };
}
