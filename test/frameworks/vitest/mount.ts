import { expect, onTestFinished, vi } from 'vitest';

/** Puts markup in the document for one test, which fails if anything is warned of meanwhile. */
export function mount<Root extends Element = HTMLElement>(markup: string): Root {
  const logs = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
  document.body.innerHTML = markup;
  onTestFinished(() => {
    document.body.replaceChildren();
    const logged = logs.flatMap(({ mock }) => mock.calls);
    vi.restoreAllMocks();
    expect(logged).toEqual([]);
  });
  return document.body.firstElementChild as Root;
}

/** Resolves with the next event of a type. */
export const next = (target: EventTarget, type: string) =>
  new Promise<CustomEvent>((resolve) =>
    target.addEventListener(type, resolve as EventListener, { once: true }),
  );
