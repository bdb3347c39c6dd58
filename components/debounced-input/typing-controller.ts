import { systemClock } from '../../core/timing/clock.js';
import { debounce } from '../../core/timing/debounce.js';
import { afterDispatch } from '../dom/after-dispatch.js';
import { isSpelling } from './composition.js';
import { isChoice, type Control } from './controls.js';

export interface TypingCallbacks {
  /** Someone is about to edit, and nothing is pending. */
  begin(): void;
  /** It is time to send. `continues` when the last send was of the same run of typing. */
  send(continues: boolean): void;
  showPending(pending: boolean): void;
  /** Whether `form` holds any of the controls. */
  owns(form: EventTarget | null): boolean;
}

const EVENTS = [
  'beforeinput',
  'input',
  'change',
  'keydown',
  'focusin',
  'focusout',
  'pointerdown',
  'compositionstart',
  'compositionend',
  'reset',
];

/** Heard at the root, since the form, or a button that clears the field, may be anywhere. */
const ROOT_EVENTS = ['submit', 'reset', 'pointerdown'];

function isFieldEnter({ key, target }: Partial<KeyboardEvent>): boolean {
  return key === 'Enter' && (target as Control).type !== 'textarea';
}

/** Watches the editing inside `host`, and decides when its value is ready to be sent. */
export class TypingController {
  /** Whether an edit has yet to be sent. */
  pending = false;

  readonly #host: HTMLElement & { wait: number; maxWait?: number };
  readonly #callbacks: TypingCallbacks;
  #later?: { (): void; cancel(): void };
  /** Where `ROOT_EVENTS` are heard, from the first edit on. */
  #root?: Node;
  #lastEvent?: Event;
  #composing = false;
  /** The composition is not text yet, so nothing may be sent. */
  #held = false;
  /** Text has been sent since the last Enter, blur, clearing or choice. */
  #typing = false;

  constructor(host: HTMLElement & { wait: number; maxWait?: number }, callbacks: TypingCallbacks) {
    this.#host = host;
    this.#callbacks = callbacks;
    // Capturing hears the events that the author's handlers stop, and those that do not bubble.
    for (const type of EVENTS) host.addEventListener(type, this, true);
  }

  /** Whether someone is typing, and what runs now is no answer to a key, a click or an edit. */
  get isBetweenKeys(): boolean {
    const { type = '', eventPhase, key } = (this.#lastEvent ?? {}) as Partial<KeyboardEvent>;
    return !eventPhase && /input|key|composition/.test(type) && key !== 'Enter' && key !== 'Escape';
  }

  handleEvent(event: Event): void {
    const { type } = event;
    // Enter in a field only hurries a report, whose echo may come at once.
    if (!isFieldEnter(event)) this.#lastEvent = event;
    const { data, isComposing } = event as InputEvent;
    const control = event.target as Control;
    if (type === 'input') {
      this.#composing ||= isComposing;
      this.#held = this.#composing && isSpelling(data ?? '');
      this.#edit(event, !this.#composing && control.value === '' && !isChoice(control));
    } else if (type === 'change') {
      // A text field's own `change` only repeats its `input`; a date picker's is all it sends.
      if (isChoice(control)) this.#edit(event, true);
      else if (!event.isTrusted && event.target !== this.#host) this.#edit(event);
    } else if (type === 'compositionstart') {
      this.#composing = true;
    } else if (type === 'compositionend') {
      // No `input` follows. Android ends a composition at any tap, with nothing edited.
      this.#composing = this.#held = false;
      if (this.pending) this.#edit(event, control.value === '');
    } else if (type === 'keydown') {
      this.#press(event as KeyboardEvent);
    } else if (type === 'focusout') {
      this.#composing = this.#held = false;
      if (this.pending) this.flush();
      this.#typing = false;
    } else if (type === 'submit') {
      if (this.pending && this.#callbacks.owns(control)) this.flush();
    } else if (type === 'reset') {
      if (this.#callbacks.owns(control)) this.flushSoon();
    } else if (!this.pending) {
      this.#callbacks.begin();
    }
  }

  /** Sends now, unless that would be half-spelled text. */
  flush(): void {
    if (!this.#held) this.#send();
  }

  /** Sends once the running task, which is about to change the controls, is over. */
  flushSoon(): void {
    this.cancel();
    this.#setPending(true);
    systemClock.after(0, () => this.pending && this.flush());
  }

  cancel(): void {
    this.#lastEvent = undefined;
    this.#composing = this.#held = false;
    this.#setPending(false);
  }

  release(): void {
    this.cancel();
    this.#watchRoot();
  }

  /** Takes up a new `wait` or `maxWait`. */
  retime(): void {
    this.#later?.cancel();
    this.#later = undefined;
    if (this.pending) this.#schedule();
  }

  #edit(event: Event, atOnce?: boolean): void {
    if (!this.#host.isConnected) return;
    this.#watchRoot(this.#host.getRootNode());
    this.#setPending(true);
    this.#schedule();
    if (!atOnce) return;
    this.#typing = false;
    afterDispatch(event, () => this.pending && this.flush());
  }

  #watchRoot(root?: Node): void {
    if (root === this.#root) return;
    for (const type of ROOT_EVENTS) {
      this.#root?.removeEventListener(type, this, true);
      root?.addEventListener(type, this, true);
    }
    this.#root = root;
  }

  #press(event: KeyboardEvent): void {
    // Safari ends the composition before the Enter that commits it, and marks that with 229.
    if (event.key !== 'Enter' || event.keyCode === 229) return;
    if (this.#held) event.preventDefault();
    else if (isFieldEnter(event)) this.flush();
  }

  #schedule(): void {
    const { wait, maxWait } = this.#host;
    this.#later ??= debounce(() => this.#send(true), wait, { maxWait });
    if (this.#held) this.#later.cancel();
    else this.#later();
  }

  #send(typed = false): void {
    const continues = this.#typing;
    this.#typing = typed;
    this.#setPending(false);
    this.#callbacks.send(continues);
  }

  #setPending(pending: boolean): void {
    if (!pending) this.#later?.cancel();
    if (pending !== this.pending) this.#callbacks.showPending((this.pending = pending));
  }
}
