/** A digit at the start of an identifier, a lone hyphen, and ASCII that is not part of a name. */
const NEEDS_ESCAPE = /(?<=^-?)\d|^-$|[^\w\u0080-\uffff-]/g;

/** Gives jsdom `CSS` and `matchMedia`. Every value is supported, and no media query matches. */
export function installCss(): void {
  globalThis.CSS ??= {
    escape: (text: string) =>
      String(text).replace(
        NEEDS_ESCAPE,
        (character) => `\\${character.charCodeAt(0).toString(16)} `,
      ),
    supports: () => true,
  } as unknown as typeof CSS;

  globalThis.matchMedia ??= (media) =>
    Object.assign(new EventTarget(), {
      media,
      matches: false,
      onchange: null,
      addListener() {},
      removeListener() {},
    });
}
