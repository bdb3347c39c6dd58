import { JsonPipe } from '@angular/common';
import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';

@Component({
  selector: 'app-root',
  imports: [FormsModule, JsonPipe],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <debounced-input wait="1h" (debounced-input)="report($event.detail.value)">
      <input id="wrapped" [(ngModel)]="wrapped" />
    </debounced-input>
    <debounced-input
      id="bare"
      label="Bare"
      wait="1h"
      ngDefaultControl
      [(ngModel)]="bare"
      (debounced-input)="report($event.detail.value)"
    />
    <throttled-button interval="1h"
      ><button id="order" (click)="clicks.set(clicks() + 1)">Order</button></throttled-button
    >
    <button id="fill" (click)="wrapped.set('set'); bare.set('set')">Fill</button>
    <pre>{{
      { wrapped: wrapped(), bare: bare(), reports: reports(), clicks: clicks() } | json
    }}</pre>
  `,
})
export class Controls {
  wrapped = signal('');
  bare = signal('');
  reports = signal<string[]>([]);
  clicks = signal(0);

  report(value: string) {
    this.reports.update((earlier) => [...earlier, value]);
  }
}
