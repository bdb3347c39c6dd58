const UNQUOTED_BEFORE_FLAG = /(?<=\[[\w-]+[~|^$*]?=)[\w-]+(?= i\])/g;

/** happy-dom takes `[type="json" i]` but refuses `[type=json i]`, so `matches` adds the quotes. */
export function installSelectors(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called on its element below
  const { matches } = Element.prototype;
  Object.assign(Element.prototype, {
    matches(this: Element, selector: string) {
      return matches.call(this, String(selector).replace(UNQUOTED_BEFORE_FLAG, '"$&"'));
    },
  });
}
