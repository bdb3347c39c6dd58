import { invalid } from '../../core/options/invalid.js';
import { localesFor } from '../dom/language.js';
import { TAG_MESSAGES, type Catalog, type TagMessages } from './built-in.js';

/** What `setMessages` takes. */
export interface Messages extends Partial<TagMessages> {
  /** The texts of `<traffic-monitor>`, named as in its `labels`. */
  monitor?: Record<string, string>;
}

/** A language as it is written down, such as `zh-Hans`, and the region if one was named. */
interface Language {
  base: string;
  region: string | undefined;
}

const ENGLISH: Language = { base: 'en-Latn', region: 'US' };

/** What pages have set, by language tag. */
export const customMessages = new Map<string, Language & { messages: Messages }>();

/** Called whenever the texts that a tag shows may have changed. */
export const messageListeners = new Set<() => void>();

export function notifyMessageListeners(): void {
  for (const listener of messageListeners) listener();
}

/**
 * Sets the built-in texts for a language, such as `setMessages('fr', { retry: 'Réessayer' })`.
 * Each tag uses those of the nearest `lang` attribute. Texts that are left out stay as they were.
 */
export function setMessages(lang: string, messages: Messages): void {
  const [tag] = typeof lang === 'string' ? localesFor(lang) : [];
  if (!tag) throw invalid('lang', 'a language tag such as fr or zh-CN', lang);
  checkMessages(messages);
  const earlier = customMessages.get(tag)?.messages;
  customMessages.set(tag, {
    base: readLanguage(tag).base,
    region: new Intl.Locale(tag).region,
    messages: { ...earlier, ...messages, monitor: { ...earlier?.monitor, ...messages.monitor } },
  });
  notifyMessageListeners();
}

/** The texts for a `lang` attribute. `select` finds the catalog's part of what pages have set. */
export function textsFor<Texts>(
  lang: string | undefined,
  catalog: Catalog<Texts>,
  select: (messages: Messages) => object | undefined,
): Texts {
  // The first use of `Intl.Locale` takes several milliseconds, which an English page can skip.
  if (!customMessages.size && /^(en\b|$)/i.test(lang ?? '')) return catalog['en-Latn'];
  const [tag] = localesFor(lang);
  const layersOf = ({ base, region }: Language): unknown[] => {
    const own = [...customMessages.values()].filter((each) => each.base === base);
    const where = (fits: (each: Language) => boolean): unknown[] =>
      own.filter(fits).map(({ messages }) => select(messages));
    // Later layers win. Brazilian Portuguese serves Portugal better than English does.
    return [
      ...where((each) => each.region !== region),
      catalog[base],
      ...where((each) => !each.region),
      ...where((each) => each.region === region),
    ];
  };
  const languages = tag ? [ENGLISH, readLanguage(tag)] : [ENGLISH];
  return Object.assign({}, ...languages.flatMap(layersOf)) as Texts;
}

/** Fills in what the tag implies: `zh` is written in Simplified characters, and `zh-TW` is not. */
function readLanguage(tag: string): Language {
  const { language, script, region } = new Intl.Locale(tag).maximize();
  return { base: `${language}-${script}`, region };
}

function checkMessages(messages: Messages): void {
  if (Object(messages) !== messages) throw invalid('messages', 'an object of texts', messages);
  const { monitor, ...texts } = messages;
  const names = [...Object.keys(TAG_MESSAGES['en-Latn']), 'monitor'];
  for (const name of Object.keys(texts))
    if (!names.includes(name)) throw invalid('a message', `one of ${names.join(', ')}`, name);
  if (monitor !== undefined && Object(monitor) !== monitor)
    throw invalid('monitor', 'an object of texts', monitor);
  for (const [name, text] of [...Object.entries(texts), ...Object.entries(monitor ?? {})])
    if (typeof text !== 'string') throw invalid(name, 'a string', text);
}
