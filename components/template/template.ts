import { BLOCK, compile, type Bind, type InstanceFactory, type Context } from './compile.js';
import { hasScriptProperties, watchListeners } from './script-state.js';

/** Elements with state that no attribute shows: typed text, a picture, a playback position. */
const STATEFUL =
  'input,select,textarea,details,dialog,img,image,video,audio,iframe,canvas,object,embed,script,' +
  '[is],[popover],[contenteditable],[data-attr-popover],[data-attr-contenteditable]';

interface RowState {
  bind: Bind;
  /**
   * The template that may reuse this row for another item. Unset once the row has its own state.
   */
  owner?: Template;
}

const rowStates = new WeakMap<Node, RowState>();

/** Marks every row that contains this node as not reusable. */
function preventReuse(node: Node | null): void {
  for (; node; node = node.parentNode) {
    const state = rowStates.get(node);
    if (state) state.owner = undefined;
  }
}

function preventReuseIfScrolled({ target, currentTarget }: Event): void {
  if (target !== currentTarget) preventReuse(target as Node);
}

/** A `<template>` with bindings, compiled once. */
export class Template {
  readonly #source: DocumentFragment;
  readonly #context: Context;
  readonly #hostAttributes: readonly string[];
  readonly #stateful: boolean;
  #customTags: string[];
  #rows?: InstanceFactory<HTMLElement>;
  readonly #observer = new MutationObserver((records) => this.#preventReuseIfChanged(records));

  /**
   * @param host The element that holds the rows. Its `lang` applies to formats.
   * @param warn Called for each mistake in the bindings.
   * @param hostAttributes Attributes that the host sets on rows. These do not prevent reuse.
   */
  constructor(
    template: HTMLTemplateElement,
    host: Element,
    warn: (message: string) => void,
    hostAttributes: readonly string[] = [],
  ) {
    const { content } = template;
    const source = (this.#source = content.cloneNode(true) as DocumentFragment);
    // React and Vue put a template's children in the element itself.
    for (const child of template.childNodes) {
      source.append(content.ownerDocument.importNode(child, true));
    }
    this.#context = { host, warn };
    this.#hostAttributes = hostAttributes;
    this.#stateful = Boolean(source.querySelector(STATEFUL));
    this.#customTags = [...source.querySelectorAll('*')]
      .map(({ localName }) => localName)
      .filter((tag) => tag.includes('-'));
  }

  /** A copy of the whole template, bound to an item. */
  fragment(item?: unknown): DocumentFragment {
    const { root, bind } = compile(
      this.#source.cloneNode(true) as DocumentFragment,
      this.#context,
    )();
    bind(item);
    return root;
  }

  /** Returns a row for an item. It reuses `spare` if nothing of the previous item could show. */
  row(item: unknown, spare?: HTMLElement): HTMLElement {
    if (spare && this.#isReusable(spare)) {
      this.refresh(spare, item);
      return spare;
    }
    const { root, bind } = (this.#rows ??= this.#compileRows())();
    bind(item);
    rowStates.set(root, { bind, owner: this.#stateful ? undefined : this });
    if (!this.#stateful) {
      this.#observer.observe(root, { subtree: true, childList: true, attributes: true });
    }
    return root;
  }

  /**
   * Updates a row for a changed item. It writes only what differs, so focus and typed text stay.
   */
  refresh(row: HTMLElement, item: unknown): void {
    this.#preventReuseIfChanged(this.#observer.takeRecords());
    rowStates.get(row)?.bind(item);
    // Discard the records of the changes just made.
    this.#observer.takeRecords();
  }

  #compileRows(): InstanceFactory<HTMLElement> {
    const source = this.#source.cloneNode(true) as DocumentFragment;
    let root = source.firstElementChild;
    const hasLooseText = [...source.childNodes].some(
      (node) => node instanceof Text && node.data.trim(),
    );
    if (!root || root.nextElementSibling || hasLooseText || root.matches(BLOCK)) {
      root = source.ownerDocument.createElement('div');
      root.append(source);
    }
    // A scroll offset is state too. Listen for it, since reading it would force a layout.
    this.#context.host.addEventListener('scroll', preventReuseIfScrolled, true);
    const onCopy = (copy: Node): void => watchListeners(copy, preventReuse);
    return compile(root as HTMLElement, { ...this.#context, ...(!this.#stateful && { onCopy }) });
  }

  #isReusable(row: HTMLElement): boolean {
    this.#preventReuseIfChanged(this.#observer.takeRecords());
    if (this.#customTags.length) {
      this.#customTags = this.#customTags.filter(
        (tag) => !(customElements.get(tag) as { reusable?: boolean } | undefined)?.reusable,
      );
    }
    const isOurs = rowStates.get(row)?.owner === this;
    return isOurs && !this.#customTags.length && !hasScriptProperties(row);
  }

  /** Prevents the reuse of rows that other code has changed, such as by adding a class on click. */
  #preventReuseIfChanged(records: MutationRecord[]): void {
    for (const { target, attributeName } of records) {
      if (!rowStates.has(target) || !this.#hostAttributes.includes(attributeName!))
        preventReuse(target);
    }
  }
}
