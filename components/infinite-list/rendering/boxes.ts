import { createElement } from '../../dom/create-element.js';
import type { ListOptions } from '../supported-options.js';
import { ChildSlots } from '../../status/child-slots.js';

/** The permanent elements of a list's shadow root, from the innermost to the outermost. */
export class Boxes {
  /** The grid of cells. */
  readonly rows = createElement('div', { part: 'rows' });
  /** Used to convert a CSS length to pixels. */
  readonly ruler = createElement('i');
  /** A zero-size box at the start of the track, for content that is positioned over the rows. */
  readonly overlay = createElement('div', { id: 'overlay' }, this.ruler);
  /** As long as the whole list, which gives the scrollbar its size. */
  readonly track = createElement('div', { id: 'track' }, this.overlay, this.rows);
  readonly header = new ChildSlots();
  /** Holds the header and the rows but not the status, so that it can have the `table` role. */
  readonly body = createElement('div', { id: 'body' }, this.header.element, this.track);
  /** Holds the body and the status. */
  readonly frame = createElement('div', { id: 'frame' }, this.body);

  /** Removes what an earlier layout has written, and sets the classes for a new one. */
  prepare({ layout, anchor, horizontal, groupBy }: ListOptions): void {
    for (const box of [this.rows, this.track]) {
      box.className = box.style.cssText = '';
      box.removeAttribute('tabindex');
    }
    const classes = [layout, anchor, horizontal && 'horizontal', groupBy && 'grouped'];
    this.frame.className = classes.filter(Boolean).join(' ');
  }

  /** Makes group headings stick this many pixels below the top of the viewport. */
  stickHeadingsAt(pixels: number): void {
    this.track.style.setProperty('--sticky-top', `${pixels}px`);
  }
}
