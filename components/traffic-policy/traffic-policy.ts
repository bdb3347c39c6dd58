import type { PropertyDeclarations } from '@lit/reactive-element';
import { traffic } from '../../core/fetch/shared-traffic.js';
import type { Policy } from '../../core/scheduler/types.js';
import { RuleElement } from '../base/rule-element.js';
import { deadline, lifespan, wholeNumber } from '../base/settings.js';
import { headers, rate, statuses } from './policy-settings.js';

declare global {
  interface HTMLElementTagNameMap {
    'traffic-policy': TrafficPolicy;
  }
}

const SETTINGS = {
  // Not a setting: were a bad `match` to count as absent, the policy would cover every URL.
  match: {},
  concurrency: wholeNumber(undefined, 1),
  rate: rate(),
  retries: wholeNumber(undefined),
  refusals: statuses(),
  timeout: deadline(),
  outageTimeout: deadline(),
  maxWait: lifespan(),
  ttl: lifespan(),
  staleWhileRevalidate: lifespan(),
  staleIfError: lifespan(),
  headers: headers(),
  renew: { attribute: false },
} satisfies Record<keyof Policy, unknown>;

/**
 * A policy for the page's shared `traffic`, in force while the element is in the document.
 *
 * @tag traffic-policy
 * @attr {string} match - An origin and whole path segments, such as `/api`. Without it, every URL.
 * @attr {number} concurrency - The most requests in flight at once. By default, it is learned from the server.
 * @attr {string} rate - A ceiling for all the site's tabs together, such as `10/s` or `10/s, 300/5m`. By default, it is learned from the server.
 * @attr {number} [retries=3] - Further attempts after a failure.
 * @attr {string} [refusals=429] - Statuses that mean "not processed", after which even a POST is sent again, or `none`.
 * @attr {string} timeout - The limit on one attempt, from sending to the end of the body.
 * @attr {string} [outage-timeout=30s] - How long requests wait through an outage before they fail.
 * @attr {string} [max-wait=60s] - The longest `Retry-After` or quota reset that requests wait for. May be `Infinity`.
 * @attr {string} [ttl=0] - How long a successful GET is cached in the page. May be `Infinity`.
 * @attr {string} [stale-while-revalidate=0] - How long past its `ttl` an answer is served while a new one is fetched.
 * @attr {string} [stale-if-error=0] - How long past its `ttl` an answer is served when a new one cannot be had.
 * @attr {string} headers - Added to each attempt: a JSON object, or `Name: value` on each line.
 * @slot - Shown as it is. A policy covers the whole page, not just its children.
 * @cssState active - The policy is in force.
 */
export class TrafficPolicy extends RuleElement {
  static override properties: PropertyDeclarations = SETTINGS;

  /** The URLs that the policy covers. */
  declare match?: string | URL;
  /** The most requests in flight at once. */
  declare concurrency?: number;
  /** A ceiling such as `10/s`. */
  declare rate?: string;
  /** Further attempts after a failure. */
  declare retries?: number;
  /** Statuses that mean "not processed". */
  declare refusals?: readonly number[];
  /** The limit on one attempt, in milliseconds. */
  declare timeout?: number;
  /** How long requests wait through an outage, in milliseconds. */
  declare outageTimeout?: number;
  /** The longest `Retry-After` or quota reset that requests wait for, in milliseconds. */
  declare maxWait?: number;
  /** How long a successful GET is cached, in milliseconds. */
  declare ttl?: number;
  /** How long past its `ttl` an answer is served while a new one is fetched, in milliseconds. */
  declare staleWhileRevalidate?: number;
  /** How long past its `ttl` an answer is served when a new one cannot be had, in milliseconds. */
  declare staleIfError?: number;
  /** Added to each attempt. A function is called each time, and may be async. */
  declare headers?: Policy['headers'];
  /** Gets new credentials after a 401. Requests wait for it, and are then sent once more. */
  declare renew?: Policy['renew'];

  protected override enforce(): () => void {
    const names = Object.keys(SETTINGS) as (keyof Policy)[];
    const policy: Policy = Object.fromEntries(names.map((name) => [name, this[name]]));
    if (!String(policy.match).trim()) delete policy.match;
    return traffic.configure(policy);
  }
}
