// Builds the gallery as a static site, in stories/dist/. Stories that need the API show their source.
import { defineConfig } from 'vite';
import { listStories } from './server/story-index.js';

const stories = await listStories();
const pages = ['index', ...stories.filter((story) => !story.needsApi).map((story) => story.name)];

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  publicDir: false,
  plugins: [
    {
      name: 'story-index',
      generateBundle() {
        const source = JSON.stringify({ hasApi: false, stories });
        this.emitFile({ type: 'asset', fileName: 'stories.json', source });
      },
    },
  ],
  build: {
    target: 'es2022',
    rolldownOptions: { input: pages.map((page) => `${import.meta.dirname}/${page}.html`) },
  },
});
