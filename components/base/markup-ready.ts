import { wait } from '../../core/async/wait.js';

/** Milliseconds to wait for a tag's script, which the page may never load. */
const DEFINITION_PATIENCE = 3000;

/** Resolves once the parser has reached the end of the document. */
export async function documentParsed(): Promise<void> {
  if (document.readyState !== 'loading') return;
  await new Promise((parsed) => {
    document.addEventListener('readystatechange', parsed, { once: true });
  });
}

/** Resolves to true once the tag is defined, or to false if its script does not come in time. */
export function tagDefined(tag: string): Promise<boolean> {
  const defined = new AbortController();
  void customElements.whenDefined(tag).then(() => defined.abort());
  return wait(DEFINITION_PATIENCE, { signal: defined.signal }).then(
    () => false,
    () => true,
  );
}
