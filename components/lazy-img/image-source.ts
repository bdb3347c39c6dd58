/** An `<img>`, or a `<lazy-img>` with the same attributes. */
export interface ImageSource {
  src?: string;
  srcset?: string;
  crossOrigin?: string | null;
}

/** One of an image's URLs. Empty if it has none. */
export function firstUrl({ src, srcset }: ImageSource, sources: HTMLSourceElement[]): string {
  const lists = [srcset, ...sources.map((source) => source.srcset)];
  return /\S+/.exec(lists.join(' '))?.[0] ?? `${src ?? ''}`.trim();
}

/** Everything that decides which file is shown. Empty if there is none. */
export function sourceKey(image: ImageSource, sources: HTMLSourceElement[]): string {
  const { src, srcset, crossOrigin } = image;
  const markup = sources.map(({ outerHTML }) => outerHTML);
  return firstUrl({ src, srcset }, sources) && JSON.stringify([src, srcset, crossOrigin, markup]);
}

export function loadError(url: string): Error {
  return new Error(`The image ${url} failed to load`);
}
