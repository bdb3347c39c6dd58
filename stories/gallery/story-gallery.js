import { LitElement, html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';

/** @import { Story } from '../server/story-index.js' */

const ICON = new URL('../icon.svg', import.meta.url);
const VIEWS = { result: 'Result', both: 'Both', source: 'Source' };

/** The stories by the tag that they are about, and the one that the address names. */
class StoryGallery extends LitElement {
  static properties = {
    index: { state: true },
    failure: { state: true },
    view: { state: true },
  };

  #onNavigate = () => this.requestUpdate();

  constructor() {
    super();
    this.view = matchMedia('(width >= 80rem)').matches ? 'both' : 'result';
  }

  createRenderRoot() {
    return this;
  }

  connectedCallback() {
    super.connectedCallback();
    addEventListener('hashchange', this.#onNavigate);
    fetch('./stories.json')
      .then((response) => response.json())
      .then(
        (index) => (this.index = index),
        (error) => (this.failure = `The list of stories could not be loaded: ${error.message}`),
      );
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener('hashchange', this.#onNavigate);
  }

  updated() {
    this.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  render() {
    if (!this.index) return html`<p class="notice" role="status">${this.failure}</p>`;
    const { stories, hasApi } = this.index;
    const groups = groupByTag(stories);
    const ordered = groups.flatMap(([, members]) => members);
    const runs = (story) => hasApi || !story.needsApi;
    const story =
      ordered.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash) ??
      ordered.find(runs);
    return html`
      <nav aria-label="Stories">
        <h1><img src=${ICON} alt="" width="26" height="26" /> Sluice stories</h1>
        ${hasApi ? html`<a class="back" href="../">← Demo</a>` : nothing}
        <div class="groups">${groups.map(([tag, members]) => group(tag, members, story))}</div>
      </nav>
      ${story ? keyed(story, this.#stage(story, runs(story))) : nothing}
    `;
  }

  /**
   * @param {Story} story
   * @param {boolean} runs
   */
  #stage({ name, title, source }, runs) {
    const url = `./${encodeURIComponent(name)}.html`;
    const result = runs
      ? html`<iframe src=${url} title=${title}></iframe>`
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
        ${result}
        <pre tabindex="0" role="region" aria-label="Source"><code>${unsafeHTML(source)}</code></pre>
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
 * @param {string} tag
 * @param {Story[]} stories
 * @param {Story} current
 */
function group(tag, stories, current) {
  const link = (story) => html`
    <a
      href="#${encodeURIComponent(story.name)}"
      title=${story.description}
      aria-current=${story === current ? 'page' : nothing}
      >${story.title}</a
    >
  `;
  return html`<h2>${tag ? `<${tag}>` : 'core'}</h2>
    ${stories.map(link)}`;
}

customElements.define('story-gallery', StoryGallery);
