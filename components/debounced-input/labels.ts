type Callback = (labelsOf: (control: Element) => HTMLLabelElement[]) => void;

const waiting = new Map<Element, Callback>();

/**
 * Calls back soon with a way to look up the labels of the controls in `host`'s tree. A control's
 * own `labels` searches the whole page, so hosts that ask together share one search.
 */
export function requestLabels(host: Element, callback: Callback): void {
  if (!waiting.size) {
    // While the page is being parsed, a label may still follow.
    if (document.readyState !== 'loading') queueMicrotask(flushLabels);
    else document.addEventListener('DOMContentLoaded', flushLabels);
  }
  waiting.set(host, callback);
}

/** Answers every request now. */
export function flushLabels(): void {
  const searched = new Set<Node>();
  const labels = new Map<Element | null, HTMLLabelElement[]>();
  for (const [host, callback] of waiting) {
    waiting.delete(host);
    const root = host.getRootNode() as ParentNode;
    if (!searched.has(root)) {
      searched.add(root);
      for (const label of root.querySelectorAll('label')) {
        const { control } = label;
        if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
      }
    }
    callback((control) => labels.get(control) ?? []);
  }
}
