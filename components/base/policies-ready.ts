import { wait } from '../../core/async/wait.js';
import { deferredScriptsRun, documentParsed, tagDefined } from './markup-ready.js';

/** The tags that change how requests are sent. */
const POLICY_TAGS = ['traffic-policy', 'traffic-batch'];
const MEDIA_TAGS = 'lazy-img, lazy-video';

/** Milliseconds that pictures and video wait for the end of a document, which may never come. */
const MEDIA_PATIENCE = 3000;

/** One search of a root serves every element that asks meanwhile, as thousands of images may. */
const searches = new WeakMap<Node, Promise<unknown>>();
/** Kept, so that a script that never comes is waited for once. */
const definitions: Record<string, Promise<unknown>> = {};
let mediaPatience: Promise<void> | undefined;

/**
 * What an element awaits before a request, so that the page's policies are in force: those of a
 * `<traffic-policy>` or `<traffic-batch>` that is still to be parsed or defined, and those that a
 * module script sets. Gives nothing if there is no need to wait, and never rejects.
 */
export function policiesReady(element: Element): Promise<unknown> | undefined {
  const tags = policyTagsReady(element);
  if (!element.matches(MEDIA_TAGS)) return deferredScriptsRun()?.then(() => tags) ?? tags;
  // Media takes no headers from a policy, so it loses little by going early.
  if (document.readyState !== 'loading') return tags;
  return Promise.race([tags, (mediaPatience ??= wait(MEDIA_PATIENCE))]);
}

function policyTagsReady(element: Element): Promise<unknown> | undefined {
  if (document.readyState !== 'loading' && POLICY_TAGS.every((tag) => customElements.get(tag)))
    return;
  const root = element.getRootNode() as ParentNode;
  if (!searches.has(root)) {
    const search = awaitPolicies(root).finally(() => searches.delete(root));
    searches.set(root, search);
  }
  return searches.get(root);
}

async function awaitPolicies(root: ParentNode): Promise<void> {
  await documentParsed();
  const used = POLICY_TAGS.filter((tag) => root.querySelector(tag) ?? document.querySelector(tag));
  if (used.length) await Promise.all(used.map(awaitDefinition));
}

function awaitDefinition(tag: string): Promise<unknown> {
  return (definitions[tag] ??= tagDefined(tag).then((defined) => {
    if (!defined) console.warn(`<${tag}> needs import 'sluice-elements/${tag}'`);
  }));
}
