import { LitElement, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';

/** @import { Story } from '../server/story-index.js' */

const ICON = new URL('../icon.svg', import.meta.url);
const VIEWS = { result: 'Result', both: 'Both', source: 'Source' };
const TITLE = document.title;

/** @param {Story} story */
const urlOf = ({ name }) => new URL(`./${encodeURIComponent(name)}.html`, location.href);

/**
 * The stories by the tag that they are about, and the one that the address names.
 *
 * The links navigate one frame that stays in the page, and the gallery follows that frame. That way
 * Back and Forward restore a story's address, fields and scroll position, as for any other page.
 */
class StoryGallery extends LitElement {
  static properties = {
    index: { state: true },
    failed: { state: true },
    view: { state: true },
    /** The name of the story on show. It is empty for the first story. */
    name: { state: true },
  };

  /** Holds the `url` that the frame started with. Setting another object makes a new frame. */
  #opened;

  #openFromAddress = () => {
    this.name = new URLSearchParams(`name=${location.hash.slice(1)}`).get('name');
    this.#opened = {};
    this.requestUpdate();
  };

  constructor() {
    super();
    this.view = matchMedia('(width >= 80rem)').matches ? 'both' : 'result';
  }

  createRenderRoot() {
    return this;
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener('hashchange', this.#openFromAddress);
    this.#openFromAddress();
    this.#loadIndex();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener('hashchange', this.#openFromAddress);
  }

  updated() {
    const current = this.querySelector('[aria-current]');
    current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    document.title = current ? `${current.textContent} · ${TITLE}` : TITLE;
  }

  async #loadIndex() {
    try {
      const response = await fetch('./stories.json');
      if (!response.ok) throw new Error(`The server answered ${response.status}.`);
      this.index = await response.json();
    } catch {
      this.failed = true;
    }
  }

  /** @param {Event} event */
  #followFrame({ target }) {
    const path = target.contentDocument?.location.pathname;
    const story = this.index.stories.find((story) => urlOf(story).pathname === path);
    if (!story) return;
    this.name = story.name;
    history.replaceState(null, '', `#${encodeURIComponent(story.name)}`);
  }

  render() {
    if (!this.index) return this.failed ? this.#failure() : nothing;
    const { stories, hasApi } = this.index;
    const groups = groupByTag(stories);
    const ordered = groups.flatMap(([, members]) => members);
    const runs = (story) => hasApi || !story.needsApi;
    const current = ordered.find(this.name ? ({ name }) => name === this.name : runs);
    const hasFrame = current && runs(current);
    const link = (story) => storyLink(story, story === current, hasFrame && runs(story));
    return html`
      <nav aria-label="Stories">
        <h1><img src=${ICON} alt="" width="26" height="26" /> Sluice stories</h1>
        ${hasApi ? html`<a class="back" href="../">← Demo</a>` : nothing}
        <div class="groups">
          ${groups.map(
            ([tag, members]) =>
              html`<h2>${tag ? `<${tag}>` : 'core'}</h2>
                ${members.map(link)}`,
          )}
        </div>
      </nav>
      ${current ? keyed(this.#opened, this.#stage(current, hasFrame)) : html`<p class="notice" role="alert">There is no story named “${this.name}”. Choose one from the list.</p>`}
    `;
  }

  #failure() {
    return html`<div class="notice">
      <p role="alert">The list of stories could not be loaded.</p>
      <button @click=${this.#loadIndex}>Retry</button>
    </div>`;
  }

  /**
   * @param {Story} story
   * @param {boolean} runs
   */
  #stage(story, runs) {
    const { name, title, source } = story;
    const url = urlOf(story);
    this.#opened.url ??= url.href;
    const result = runs
      ? html`<iframe
          name="story"
          src=${this.#opened.url}
          title=${title}
          @load=${this.#followFrame}
        ></iframe>`
      : html`<p class="notice">
          <span
            >This story needs the demo API. Run <code>npm start</code> in a checkout to see
            it.</span
          >
        </p>`;
    return html`
      <main class=${this.view}>
        <header>
          <h2>stories/${name}.html</h2>
          <div role="group" aria-label="View">
            ${Object.entries(VIEWS).map(
              ([view, label]) => html`
                <button aria-pressed=${view === this.view} @click=${() => (this.view = view)}>
                  ${label}
                </button>
              `,
            )}
          </div>
          ${runs ? html`<a href=${url} target="_blank">Open ↗</a>` : nothing}
        </header>
        ${result} ${keyed(story, sourceView(source))}
      </main>
    `;
  }
}

/**
 * A story belongs with the tag that its file's name is most like, or else the first that it uses.
 *
 * @param {Story[]} stories
 */
function groupByTag(stories) {
  const groups = Map.groupBy(stories, ({ name, tags }) => {
    const words = name.split('-');
    const likeness = (tag) => tag.split('-').filter((word) => words.includes(word)).length;
    return tags.toSorted((one, other) => likeness(other) - likeness(one))[0] ?? '';
  });
  return [...groups].sort(([one], [other]) => !one - !other || one.localeCompare(other));
}

/**
 * @param {Story} story
 * @param {boolean} isCurrent
 * @param {boolean} opensInFrame False if there is no frame, or the story cannot run in it.
 */
function storyLink(story, isCurrent, opensInFrame) {
  return html`
    <a
      href=${opensInFrame ? urlOf(story) : `#${encodeURIComponent(story.name)}`}
      target=${opensInFrame ? 'story' : nothing}
      title=${story.description}
      aria-current=${isCurrent ? 'page' : nothing}
      >${story.title}</a
    >
  `;
}

/** @param {string} source Highlighted HTML, from the list of stories. */
function sourceView(source) {
  return html`<pre
    tabindex="0"
    role="region"
    aria-label="Source"
  ><code>${unsafeHTML(source)}</code></pre>`;
}

customElements.define('story-gallery', StoryGallery);
