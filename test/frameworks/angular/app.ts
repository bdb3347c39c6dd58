import { Component, CUSTOM_ELEMENTS_SCHEMA, input, signal } from '@angular/core';
import 'sluice-elements';
import type { ListEntry } from 'sluice-elements';

type Product = { id: number; name: string; thumbnail: string };

@Component({
  selector: 'product-row',
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <article [class.saved]="saved()">
      <lazy-img [src]="product().thumbnail" alt="" width="120" height="90" />
      <h2>{{ product().name }}</h2>
      <label
        ><input type="checkbox" [checked]="saved()" (change)="saved.set(!saved())" /> Save</label
      >
    </article>
  `,
})
export class ProductRow {
  product = input.required<Product>();
  saved = signal(false);
}

@Component({
  selector: 'app-root',
  imports: [ProductRow],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <debounced-input (debounced-input)="q.set($event.detail.value)">
      <input type="search" aria-label="Search" />
    </debounced-input>
    <infinite-list
      src="/api/products?page={page}&limit={limit}"
      [params]="{ q: q() }"
      (range-change)="entries.set($any($event.detail.entries))"
    >
      @for (entry of entries(); track entry.key) {
        <product-row [attr.data-key]="entry.key" [product]="entry.item" />
      }
    </infinite-list>
  `,
})
export class App {
  q = signal('');
  entries = signal<readonly ListEntry<Product>[]>([]);
}
