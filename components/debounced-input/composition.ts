/** Ends in whole Hangul syllables, rather than in a lone letter. */
const SYLLABLE = /[가-힣]$/;

/** Hangul letters, kana, bopomofo, Han and the full-width letters that a Japanese IME shows. */
const EAST_ASIAN = /[\u1100-\u11ff\u3000-\u9fff\uff00-\uffef]/;

/**
 * Whether the text that an input method is composing is only a way to spell what is meant, as
 * pinyin and kana are. Two kinds of composition are the text itself, and stay open when the writer
 * has finished: the last syllable of Korean, and any ordinary word on an Android keyboard.
 */
export function isSpelling(composed: string): boolean {
  return !SYLLABLE.test(composed) && (EAST_ASIAN.test(composed) || !isAndroid());
}

function isAndroid(): boolean {
  const { userAgent } = navigator;
  // Android tablets ask for desktop pages by calling themselves Linux.
  return (
    userAgent.includes('Android') ||
    (userAgent.includes('Linux') && matchMedia('(pointer: coarse)').matches)
  );
}
