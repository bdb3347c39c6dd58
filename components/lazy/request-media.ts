import type { Attempt } from '../../core/scheduler/attempt.js';
import { scheduler } from '../../core/scheduler/shared-scheduler.js';
import { policiesReady } from '../base/policies-ready.js';
import { RetryGate } from './retry-gate.js';
import type { LoadOptions, VisibilityController } from './visibility-controller.js';

/**
 * Loads an image or a video through the scheduler's media lane. `load` makes one attempt, and its
 * signal aborts when that is cancelled or has timed out.
 */
export async function requestMedia(
  visibility: VisibilityController,
  options: LoadOptions,
  load: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const { host } = visibility;
  const { signal } = options;
  if (!visibility.isDemanded) await policiesReady(host);
  const url = new URL(visibility.url, host.baseURI);
  let gate: RetryGate | undefined;
  let mustWait = false;
  let successesAtFailure: number | undefined;

  const perform = (attempt: Attempt): Promise<unknown> => {
    attempt.mayRetry = () => {
      gate ??= RetryGate.for(url.origin);
      successesAtFailure ??= gate.successes;
      mustWait = !gate.admit(options);
      return !mustWait;
    };
    return load(attempt.signal);
  };

  for (;;) {
    try {
      const { priority } = visibility;
      await scheduler.schedule(url, perform, { ...options, priority, media: true });
      return gate?.leave(options, 'loaded');
    } catch (error) {
      const isCancelled = signal.aborted || (error as Error).name === 'ResetError';
      // If other retries have succeeded meanwhile, the server is only slow to admit them all.
      const goesOn = gate && !isCancelled && (mustWait || gate.successes !== successesAtFailure);
      successesAtFailure = undefined;
      if (goesOn && (await gate!.wait(options, signal).catch(() => false))) continue;
      gate?.leave(options, isCancelled || signal.aborted ? 'cancelled' : 'failed');
      throw error;
    }
  }
}
