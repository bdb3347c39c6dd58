import { HttpResponse, type HttpInterceptorFn, type HttpResponseBase } from '@angular/common/http';
import { fromEvent, lastValueFrom, Observable, takeUntil, tap } from 'rxjs';
import { traffic, type TaskContext } from 'sluice-elements/core';

export const trafficInterceptor: HttpInterceptorFn = (request, next) =>
  new Observable((subscriber) => {
    const attempt = ({ signal, report }: TaskContext) => {
      const tell = ({ status = 0, headers }: HttpResponseBase) =>
        report(
          status,
          headers?.keys().map((name): [string, string] => [name, headers.get(name)!]),
        );
      return lastValueFrom(
        next(request).pipe(
          takeUntil(fromEvent(signal, 'abort')),
          tap({
            next: (event) => (event instanceof HttpResponse ? tell(event) : subscriber.next(event)),
            error: tell,
          }),
        ),
      );
    };
    const controller = new AbortController();
    traffic
      .schedule(request.urlWithParams, attempt, {
        method: request.method,
        signal: controller.signal,
      })
      .then(
        (response) => {
          subscriber.next(response);
          subscriber.complete();
        },
        (error) => subscriber.error(error),
      );
    return () => controller.abort();
  });
