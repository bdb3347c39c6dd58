import { HttpClient, provideHttpClient, withInterceptors } from '@angular/common/http';
import { bootstrapApplication } from '@angular/platform-browser';
import { traffic } from 'sluice-elements/core';
import { App } from './app';
import { Controls } from './controls';
import { trafficInterceptor } from './interceptor';

bootstrapApplication(location.search === '?controls' ? Controls : App, {
  providers: [provideHttpClient(withInterceptors([trafficInterceptor]))],
}).then(({ injector }) => Object.assign(window, { traffic, http: injector.get(HttpClient) }));
