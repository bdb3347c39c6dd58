import type { ReactiveElement } from '@lit/reactive-element';
import { languageOf } from '../dom/language.js';
import { TAG_MESSAGES, type TagMessages } from './built-in.js';
import { textsFor } from './messages.js';
import { watchLanguage } from './watch-language.js';

/** Gives a tag its built-in texts, in the language of the nearest `lang` attribute. */
export class Translator {
  readonly #host: ReactiveElement;
  /** Made on first use, since most elements never show a text. */
  #nodes?: Map<keyof TagMessages, Text>;

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  get texts(): TagMessages {
    return textsFor(languageOf(this.#host), TAG_MESSAGES, (messages) => messages);
  }

  /** The host's one text node for a message. It changes when the language does. */
  node(name: keyof TagMessages): Text {
    if (!this.#nodes) {
      this.#nodes = new Map();
      watchLanguage(this.#host, () => this.#refresh());
    }
    if (!this.#nodes.has(name)) this.#nodes.set(name, new Text(this.texts[name]));
    return this.#nodes.get(name)!;
  }

  #refresh(): void {
    for (const [name, node] of this.#nodes!) {
      const text = this.texts[name];
      // Writing the same text again would have a live region read it out again.
      if (node.data !== text) node.data = text;
    }
  }
}
