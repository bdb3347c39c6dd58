// The entry of dist/auto.js: loads the code of each tag when the page first has that tag.
import { observe } from './auto/find-tags.js';

export { observe };

const searchPage = (): void => observe(document);

searchPage();
// The parser reports no declarative shadow root that it attaches to an element already seen.
document.addEventListener('DOMContentLoaded', searchPage);
// Starts again on any tag whose attempts ran out while there was no connection.
addEventListener('online', searchPage);
