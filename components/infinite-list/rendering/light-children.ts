import { detach } from '../../template/detach.js';
import { findTemplate } from '../../template/find-template.js';
import type { ListEntry } from '../types.js';
import { EditedRows } from './edited-rows.js';
import type { KeyChanges } from './index-keys.js';
import { TemplateRows } from './template-rows.js';

/** What a template can be for. All but `row` are also the names of their slots. */
const KINDS = ['row', 'placeholder', 'group'] as const;
type Kind = (typeof KINDS)[number];

/** Returns the children for a slot name. The header's name is empty. */
export type Slotted = (name: string) => Element[];

/** Manages the host's light DOM: observes its children, and renders rows from its templates. */
export class LightChildren {
  readonly editedRows = new EditedRows();
  readonly #host: Element;
  readonly #warn: (message: string) => void;
  /**
   * Two observers: attributes need `subtree`, which would also report every change inside a row.
   */
  readonly #additions: MutationObserver;
  readonly #attributes: MutationObserver;
  readonly #changed: () => void;
  readonly #templateRows = new Map<Kind, TemplateRows>();
  #isFirstQuery = true;

  /** `changed` is called when other code adds or removes a child, or changes its key or slot. */
  constructor(host: Element, warn: (message: string) => void, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
    this.#warn = warn;
    this.#additions = new MutationObserver(changed);
    this.#attributes = new MutationObserver((records) => {
      if (records.some(({ target }) => target.parentNode === host)) changed();
    });
  }

  /** Whether there is a template of this kind. */
  has(kind: Kind): boolean {
    return this.#templateRows.has(kind);
  }

  watch(signal: AbortSignal): void {
    this.#observe();
    if (document.readyState === 'loading')
      document.addEventListener('readystatechange', this.#changed, { signal, once: true });
    const formReset = ({ target }: Event): void => {
      if ((target as Node).contains(this.#host)) this.editedRows.clear();
    };
    this.#host.getRootNode().addEventListener('reset', formReset, { signal, capture: true });
    signal.addEventListener('abort', () => this.#disconnect());
  }

  /** The children that are neither a row nor a template. */
  others(): Slotted {
    const children = [...this.#host.querySelectorAll(':scope > :not(template, [data-key])')];
    // Not `slot`, which on a <form> may be a control of that name.
    return (name) => children.filter((child) => (child.getAttribute('slot') ?? '') === name);
  }

  /** The keys of the rows that came from the server or a framework, and not from a template. */
  externalKeys(): string[] {
    return this.#externalRows().map((row) => row.getAttribute('data-key')!);
  }

  /** Looks up the templates. `id` may name the row template. Returns whether any has changed. */
  findTemplates(id: string | undefined): boolean {
    const host = this.#host;
    const isParsing = document.readyState === 'loading';
    let hasChanged = false;
    for (const kind of KINDS) {
      const source =
        kind === 'row'
          ? findTemplate(host, id, ':not([slot=placeholder], [slot=group])')
          : findTemplate(host, undefined, `[slot=${kind}]`);
      const templateRows = this.#templateRows.get(kind);
      // While the document loads, a template with nothing after it may be only partly parsed.
      if (source === templateRows?.source || (isParsing && !source?.nextSibling)) continue;
      this.#withoutObserving(() => templateRows?.show([], false));
      if (source)
        this.#templateRows.set(kind, new TemplateRows(source, host, this.#warn, this.editedRows));
      else this.#templateRows.delete(kind);
      if (kind === 'row') this.editedRows.clear();
      hasChanged = true;
    }
    if (id && !this.has('row') && !isParsing)
      this.#warn(`template must be the id of a <template>; got "${id}"`);
    return hasChanged;
  }

  /** Call this at a new query or a sign-out, after which no earlier input may come back. */
  forgetInput(): void {
    this.editedRows.clear();
    this.#isFirstQuery = false;
  }

  /** Call this before `render`, if the keys of the template rows have changed. */
  rekey(changes: KeyChanges): void {
    if (changes.size) this.#withoutObserving(() => this.#templateRows.get('row')?.rekey(changes));
  }

  /** With `itemsChanged`, the rows that stay are updated too. */
  render(entries: Record<Kind, readonly ListEntry[]>, itemsChanged: boolean): void {
    if (!this.#templateRows.size) return;
    this.#withoutObserving(() => {
      // Template rows replace the rows that came from the server, or from cloning a list.
      if (itemsChanged && this.#templateRows.get('row')?.elements.length === 0) {
        for (const row of this.#externalRows()) {
          if (this.#isFirstQuery) this.editedRows.keepInputOf(row);
          detach(row);
        }
      }
      for (const [kind, templateRows] of this.#templateRows)
        templateRows.show(entries[kind], itemsChanged);
    });
  }

  #externalRows(): Element[] {
    const own = new Set<Element>(
      [...this.#templateRows.values()].flatMap(({ elements }) => elements),
    );
    return [...this.#host.querySelectorAll(':scope > [data-key]')].filter((row) => !own.has(row));
  }

  /** Makes a change without the observers seeing it, since it needs no further update. */
  #withoutObserving(change: () => void): void {
    if (this.#additions.takeRecords().length + this.#attributes.takeRecords().length)
      queueMicrotask(this.#changed);
    this.#disconnect();
    change();
    this.#observe();
  }

  #observe(): void {
    this.#additions.observe(this.#host, { childList: true });
    this.#attributes.observe(this.#host, { subtree: true, attributeFilter: ['data-key', 'slot'] });
  }

  #disconnect(): void {
    this.#additions.disconnect();
    this.#attributes.disconnect();
  }
}
