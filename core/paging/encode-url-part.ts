/** `encodeURIComponent`, but half a surrogate pair, as in a cut-off emoji, does not throw. */
export function encodeUrlPart(value: unknown): string {
  return encodeURIComponent(String(value).replace(/\p{Surrogate}/gu, '\uFFFD'));
}
