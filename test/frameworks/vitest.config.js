import { defineConfig } from 'vitest/config';
import viteConfig from './vue/vite.config.js';

export default defineConfig({
  ...viteConfig,
  test: {
    environment: 'jsdom', // or 'happy-dom'
    globals: true, // Testing Library then unmounts after each test.
    include: ['**/*.test.{ts,tsx}'],
    setupFiles: ['vitest/setup.ts'],
  },
});
