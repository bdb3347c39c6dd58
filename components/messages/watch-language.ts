import type { ReactiveElement } from '@lit/reactive-element';
import { messageListeners, notifyMessageListeners } from './messages.js';

/** One for the page. It holds the roots that it watches weakly. */
let observer: MutationObserver | undefined;

/** Calls back whenever the host's texts may have changed: a new `lang`, a move, or `setMessages`. */
export function watchLanguage(host: ReactiveElement, listener: () => void): void {
  host.addController({
    hostConnected() {
      messageListeners.add(listener);
      observer ??= new MutationObserver(notifyMessageListeners);
      for (let node: Node | undefined = host; node;) {
        const root = node.getRootNode();
        observer.observe(root, { subtree: true, attributeFilter: ['lang'] });
        node = root instanceof ShadowRoot ? root.host : undefined;
      }
      listener();
    },
    hostDisconnected: () => messageListeners.delete(listener),
  });
}
