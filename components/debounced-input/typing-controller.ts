import { systemClock } from '../../core/timing/clock.js';
import { debounce } from '../../core/timing/debounce.js';
import { afterDispatch } from '../dom/after-dispatch.js';
import { isSpelling } from './composition.js';
import { hasBadInput, isChoice, type Control } from './controls.js';
import type { DebouncedInputReason as Reason } from './reporter.js';

export interface TypingCallbacks {
  /** Someone is about to edit, and nothing is pending. */
  begin(): void;
  /** It is time to report. `continues` is true if the last report was of the same run of typing. */
  send(reason: Reason, continues: boolean): void;
  showPending(pending: boolean): void;
  /** A form around the host is being submitted. */
  submitOuter(event: SubmitEvent): void;
  /** Whether `form` holds any of the controls. */
  owns(form: EventTarget | null): boolean;
}

const EVENTS = [
  'beforeinput',
  'input',
  'change',
  'keydown',
  'keyup',
  'focusin',
  'focusout',
  'pointerdown',
  'compositionstart',
  'compositionend',
  'reset',
];

/** Listened for at the root, since the form, or a button that clears the field, may be anywhere. */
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
  /** An input method is showing a spelling, such as pinyin, so nothing may be sent. */
  #spelling = false;
  /** The field that holds half a number or date, such as `-`, and so has an empty value for now. */
  #incomplete?: Control;
  /** Text has been sent since the last Enter, blur, clearing or choice. */
  #typing = false;

  constructor(host: HTMLElement & { wait: number; maxWait?: number }, callbacks: TypingCallbacks) {
    this.#host = host;
    this.#callbacks = callbacks;
    // Capturing hears the events that the author's handlers stop, and those that do not bubble.
    for (const type of EVENTS) host.addEventListener(type, this, true);
  }

  /** Whether someone is typing, and the code that runs now is not handling a key, a click or an edit. */
  get isBetweenKeys(): boolean {
    const { type = '', eventPhase, key } = (this.#lastEvent ?? {}) as Partial<KeyboardEvent>;
    return !eventPhase && /input|key|composition/.test(type) && key !== 'Enter' && key !== 'Escape';
  }

  handleEvent(event: Event): void {
    const { type } = event;
    if (type === 'keyup') {
      // Emptying the last part of a date fires no `input`, since the value was empty already.
      if (this.#incomplete && !hasBadInput(this.#incomplete)) this.#edit(event, 'clear');
      return;
    }
    // Enter only brings a report forward, and a binding may answer that report at once.
    if (!isFieldEnter(event)) this.#lastEvent = event;
    const { data, isComposing } = event as InputEvent;
    const control = event.target as Control;
    if (type === 'input') {
      this.#composing ||= isComposing;
      this.#spelling = this.#composing && isSpelling(data ?? '');
      const isCleared = !this.#composing && control.value === '' && !isChoice(control);
      this.#edit(event, isCleared ? 'clear' : undefined);
    } else if (type === 'change') {
      // A text field's own `change` only repeats its `input`; a date picker's is all it sends.
      if (isChoice(control)) this.#edit(event, 'change');
      else if (!event.isTrusted && event.target !== this.#host) this.#edit(event);
    } else if (type === 'compositionstart') {
      this.#composing = true;
    } else if (type === 'compositionend') {
      // No `input` follows. Android ends a composition at any tap, with nothing edited.
      this.#composing = this.#spelling = false;
      if (this.pending) this.#edit(event, control.value === '' ? 'clear' : undefined);
    } else if (type === 'keydown') {
      this.#press(event as KeyboardEvent);
    } else if (type === 'focusout') {
      this.#composing = this.#spelling = false;
      if (this.pending) this.flush('blur');
      this.#typing = false;
    } else if (type === 'submit') {
      if (!this.#callbacks.owns(control)) return;
      if (this.pending) this.flush('submit');
      if (!this.#host.contains(control)) this.#callbacks.submitOuter(event as SubmitEvent);
    } else if (type === 'reset') {
      if (this.#callbacks.owns(control)) this.flushAfterReset();
    } else if (!this.pending) {
      this.#callbacks.begin();
    }
  }

  /** Sends now, unless that would be half-spelled text. */
  flush(reason: Reason): void {
    if (!this.#spelling) this.#send(reason);
  }

  /** Sends in the next task, since a `reset` event comes before the controls change. */
  flushAfterReset(): void {
    this.cancel();
    this.#setPending(true);
    systemClock.after(0, () => this.pending && this.flush('reset'));
  }

  cancel(): void {
    this.#lastEvent = undefined;
    this.#composing = this.#spelling = false;
    this.#setPending(false);
  }

  release(): void {
    this.cancel();
    this.#watchRoot();
  }

  /** Applies a new `wait` or `maxWait`. */
  retime(): void {
    this.#later?.cancel();
    this.#later = undefined;
    if (this.pending) this.#schedule();
  }

  /** Notes an edit. With an `urgent` reason, it is sent without waiting for a pause. */
  #edit(event: Event, urgent?: Reason): void {
    if (!this.#host.isConnected) return;
    this.#watchRoot(this.#host.getRootNode());
    this.#setPending(true);
    const field = event.composedPath()[0] as Control;
    this.#incomplete = hasBadInput(field) ? field : undefined;
    this.#schedule();
    if (!urgent || this.#incomplete) return;
    this.#typing = false;
    afterDispatch(event, () => this.pending && this.flush(urgent));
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
    this.#watchRoot(this.#host.getRootNode());
    if (this.#spelling) event.preventDefault();
    else if (isFieldEnter(event)) this.flush('enter');
  }

  #schedule(): void {
    const { wait, maxWait } = this.#host;
    this.#later ??= debounce(() => this.#send('input'), wait, { maxWait });
    if (this.#spelling || this.#incomplete) this.#later.cancel();
    else this.#later();
  }

  #send(reason: Reason): void {
    const continues = this.#typing;
    this.#typing = reason === 'input';
    this.#setPending(false);
    this.#callbacks.send(reason, continues);
  }

  #setPending(pending: boolean): void {
    if (!pending) {
      this.#later?.cancel();
      this.#incomplete = undefined;
    }
    if (pending !== this.pending) this.#callbacks.showPending((this.pending = pending));
  }
}
