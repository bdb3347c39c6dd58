import type { PropertyDeclarations } from '@lit/reactive-element';
import { batch } from '../../core/batch/batch.js';
import type { BatchFunction } from '../../core/batch/load-batch.js';
import { RuleElement } from '../base/rule-element.js';
import { flag, setting, wholeNumber, type Setting } from '../base/settings.js';

declare global {
  interface HTMLElementTagNameMap {
    'traffic-batch': TrafficBatch;
  }
}

const path = (fallback?: string): Setting =>
  setting(fallback, 'the path of a field', (text) => text);

/**
 * Sends the page's GETs for single items together, while the element is in the document.
 *
 * @tag traffic-batch
 * @attr {string} match - The URL of one item, such as `/api/customers/{id}`.
 * @attr {string} src - The URL of several items, such as `/api/customers?ids={ids}`.
 * @attr {number} [max=100] - The most ids in one batch.
 * @attr {string} [item-key=id] - The path of an item's id.
 * @attr {string} items-path - The path of the items in the answer. By default, they are found automatically.
 * @attr {boolean} disabled - Turns batching off, so that each call is a request of its own.
 * @slot - Shown as it is. Batching covers the whole page, not just the children.
 * @cssState active - Calls that match are batched.
 */
export class TrafficBatch extends RuleElement {
  static override properties: PropertyDeclarations = {
    match: {},
    src: {},
    max: wholeNumber(100, 1),
    itemKey: path('id'),
    itemsPath: path(),
    disabled: flag(),
  };

  /** The URL of one item, with `{id}` in it. */
  declare match?: string;
  /** The URL of several items, with `{ids}` in it, or a function that loads them. */
  declare src?: string | BatchFunction;
  /** The most ids in one batch. */
  declare max: number;
  /** The path of an item's id. */
  declare itemKey: string;
  /** The path of the items in the answer. */
  declare itemsPath?: string;
  /** Turns batching off, so that each call is a request of its own. */
  declare disabled: boolean;

  protected override enforce(): (() => void) | undefined {
    const { match, src, max, itemKey, itemsPath } = this;
    // A script that creates the element may set its properties after inserting it.
    if (this.disabled || (match == null && src == null)) return undefined;
    const onError = ({ message }: Error): void => this.warn(message);
    return batch(match!, src!, { max, itemKey, itemsPath, onError });
  }
}
