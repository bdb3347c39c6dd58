import { createElement } from '../../dom/create-element.js';
import type { ListOptions } from '../supported-options.js';
import { ChildSlots } from '../../status/child-slots.js';

/** The lasting boxes of a list's shadow root, from the innermost to the outermost. */
export class Boxes {
  /** The grid of cells. */
  readonly rows = createElement('div', { part: 'rows' });
  /** Turns a CSS length into pixels. */
  readonly ruler = createElement('i');
  /** Takes up no space at the start of the track, and holds what is placed over the rows. */
  readonly overlay = createElement('div', { id: 'overlay' }, this.ruler);
  /** As long as the scrollbar needs. */
  readonly track = createElement('div', { id: 'track' }, this.overlay, this.rows);
  readonly header = new ChildSlots();
  /** A table's header is among its rows, and its status is not. */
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

  /** Has group headings stick so many pixels below the top of the viewport. */
  stickHeadingsAt(pixels: number): void {
    this.track.style.setProperty('--sticky-top', `${pixels}px`);
  }
}
