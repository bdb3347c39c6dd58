interface HtmlPolicy {
  createHTML(html: string): string;
}

const POLICY_NAME = 'sluice';
const UNCHANGED: HtmlPolicy = { createHTML: (html) => html };

/** Private to this module, whose only use of it is to make a document that runs nothing. */
let policy: HtmlPolicy | undefined;

/** Parses a page into a document of its own, which runs no script and loads no image. */
export function parseHtml(html: string): Document {
  policy ??= createPolicy();
  try {
    return new DOMParser().parseFromString(policy.createHTML(html), 'text/html');
  } catch (cause) {
    const fix = `add ${POLICY_NAME} to trusted-types in the Content-Security-Policy`;
    throw new Error(`Trusted Types forbid reading the page; ${fix}`, { cause });
  }
}

function createPolicy(): HtmlPolicy {
  const { trustedTypes } = window as {
    trustedTypes?: { createPolicy(name: string, rules: HtmlPolicy): HtmlPolicy };
  };
  try {
    return trustedTypes?.createPolicy(POLICY_NAME, UNCHANGED) ?? UNCHANGED;
  } catch {
    // The page does not allow this name. It may still take strings, or have a default policy.
    return UNCHANGED;
  }
}
