/** The `lang` in force at an element, through shadow roots. */
export function languageOf(element: Element | undefined): string | undefined {
  if (!element) return undefined;
  const tag = element.closest('[lang]')?.getAttribute('lang');
  return tag ?? languageOf((element.getRootNode() as Partial<ShadowRoot>).host);
}

/** A language as `Intl` takes it: `zh_cn` gives `['zh-CN']`. Empty if it cannot be read. */
export function localesFor(language = ''): string[] {
  try {
    return Intl.getCanonicalLocales(language.trim().replaceAll('_', '-'));
  } catch {
    return [];
  }
}
