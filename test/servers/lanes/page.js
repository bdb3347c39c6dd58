import { traffic } from '../../../core/traffic/shared-traffic.ts';

let started;

export function configure(policy) {
  traffic.configure(policy);
}

/** Has each attempt say when it left. */
export function stampSends() {
  traffic.configure({ headers: () => ({ 'x-sent-at': Date.now() }) });
}

/**
 * Requests `${prefix}0`, `${prefix}1` and so on at once, each with its URL as the body of a
 * POST. Gives each one's status, or its error's name.
 */
export function burst(prefix, count, method = 'GET') {
  return Promise.all(
    Array.from({ length: count }, async (_, index) => {
      try {
        const body = method === 'POST' ? prefix + index : undefined;
        const response = await traffic.fetch(prefix + index, { method, body });
        await response.text();
        return response.status;
      } catch (error) {
        return error.name;
      }
    }),
  );
}

/** As `burst`, for a caller that cannot wait: `results` gives them later. */
export function start(...args) {
  started = burst(...args);
}

export const results = () => started;
export const stats = () => traffic.stats;
export const reset = () => traffic.reset();

/** Resolves once a lane is in that state. It polls, since a pause from another tab is no event. */
export async function untilLane(state) {
  while (!traffic.stats.lanes.some((lane) => lane.state === state)) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
