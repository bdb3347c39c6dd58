import { corsHeaders } from '../../stories/server/cors.js';

/** Answers `/redirect?to=URL` with a 307 that any origin may follow. */
export function redirectMiddleware(context, next) {
  if (context.path !== '/redirect') return next();
  context.res.setHeaders(corsHeaders(context.headers));
  context.status = context.method === 'OPTIONS' ? 204 : 307;
  context.set('location', context.query.to);
}
