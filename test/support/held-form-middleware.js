import { EventEmitter, once } from 'node:events';

const PATH = /^\/held-form\/([\w-]+)(?:\/(count|answer))?$/;

/**
 * A server for forms that really navigate, which answers only when a test tells it to.
 * - `/held-form/ID` is the form's action.
 * - `/held-form/ID/count?least=N` gives the number of submissions, once there have been N.
 * - `/held-form/ID/answer?status=N` answers those that wait, as a file if `download` is given.
 */
export function heldFormMiddleware() {
  const forms = new Map();

  return async (context, next) => {
    const [, id, command] = PATH.exec(context.path) ?? [];
    if (!id) return next();
    if (!forms.has(id)) forms.set(id, { count: 0, events: new EventEmitter() });
    const form = forms.get(id);
    context.set('cache-control', 'no-store');

    if (command === 'count') {
      while (form.count < Number(context.query.least)) await once(form.events, 'submit');
      context.body = form.count;
    } else if (command === 'answer') {
      context.body = form.events.emit('answer', context.query);
    } else {
      form.count++;
      form.events.emit('submit');
      const [{ status, download }] = await once(form.events, 'answer');
      if (download) context.attachment('orders.csv');
      context.body = download ? 'id\n1\n' : '<!doctype html><title>Thank you</title>';
      context.status = Number(status);
    }
  };
}
