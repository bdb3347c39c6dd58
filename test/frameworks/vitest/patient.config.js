// The manual's configuration, with timeouts that leave room for a busy machine.
import { mergeConfig } from 'vitest/config';
import config from '../vitest.config.js';

export default mergeConfig(config, {
  test: { testTimeout: 120_000, setupFiles: ['vitest/patient-setup.ts'] },
});
