class SilentObserver {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
  takeRecords(): never[] {
    return [];
  }
}

/** Gives jsdom the observers that happy-dom has. Without layout they have nothing to report. */
export function installObservers(): void {
  globalThis.ResizeObserver ??= SilentObserver;
  globalThis.IntersectionObserver ??= SilentObserver as unknown as typeof IntersectionObserver;
}
