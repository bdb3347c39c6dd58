/** A `<target>`, or one of the `; name=value` parameters that follow it. */
const TOKEN = /<([^<>]*)>|;\s*([\w*-]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|([^;,]*))/g;

/** The first target of each relation, by lower-case name. */
export type Links = ReadonlyMap<string, string>;

/** Reads a `Link` header (RFC 8288). */
export function parseLinkHeader(header: string): Links {
  const links = new Map<string, string>();
  let target: string | undefined;
  for (const [, url, name, quoted, bare] of header.matchAll(TOKEN)) {
    target = url?.trim() ?? target;
    if (!target || name?.toLowerCase() !== 'rel') continue;
    for (const relation of (quoted ?? bare ?? '').toLowerCase().match(/[^\s']+/g) ?? []) {
      if (!links.has(relation)) links.set(relation, target);
    }
  }
  return links;
}
