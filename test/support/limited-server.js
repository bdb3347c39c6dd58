import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { rateLimit } from 'express-rate-limit';
import { findPort } from '../../stories/server/listen.js';
import { runNginx } from '../../stories/server/nginx.js';
import { createCertificate } from './certificate.js';

let certificate;

/**
 * Real nginx before a small API, on loopback. `/api/*` answers after `latency` ms, and `/` is a blank page.
 *
 * @param {object} [options]
 * @param {number} [options.rate] `limit_req`'s requests a second, with `burst`
 * @param {number} [options.connections] `limit_conn`
 * @param {number} [options.status] with which nginx refuses, with a `retryAfter` if there is one
 * @param {object} [options.window] the options of express-rate-limit, which then stands behind nginx
 * @param {(request, response) => number | undefined} [options.fault] may give a status for the API to fail with
 * @returns its `url` (HTTP/2), its `plainUrl` (HTTP/1.1), the API's `arrivals`, `until(condition)` on those, and `close`
 */
export async function startLimitedServer(options = {}) {
  const { latency = 100, window, fault } = options;
  const arrivals = [];
  const arrived = new EventEmitter();

  async function until(condition) {
    while (!condition(arrivals)) await once(arrived, 'arrival');
  }

  function api(request, response) {
    arrivals.push({ url: request.url, headers: request.headers, at: Date.now() });
    arrived.emit('arrival');
    response.statusCode = fault?.(request, response) ?? 200;
    response.setHeader('content-type', 'application/json').setHeader('cache-control', 'no-store');
    setTimeout(() => response.end('{}'), response.statusCode === 200 ? latency : 0);
  }

  const upstream = createServer(window ? express().use(rateLimit(window), api) : api);
  await once(upstream.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  const folder = await mkdtemp(join(tmpdir(), 'sluice-limited-'));
  let stopNginx;

  async function close() {
    await stopNginx?.();
    upstream.close().closeAllConnections();
    await rm(folder, { recursive: true });
  }

  try {
    const ports = {
      secure: await findPort(),
      plain: await findPort(),
      api: upstream.address().port,
    };
    const { key, cert } = await (certificate ??= createCertificate());
    await writeFile(join(folder, 'site.pem'), Buffer.concat([key, cert]));
    await writeFile(join(folder, 'nginx.conf'), config(ports, options));
    const plainUrl = `http://127.0.0.1:${ports.plain}`;
    stopNginx = await runNginx(folder, plainUrl);
    return { url: `https://127.0.0.1:${ports.secure}`, plainUrl, arrivals, until, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function config(ports, { rate, burst = 0, connections, status = 503, retryAfter }) {
  const when = (condition, directive) => (condition ? directive : '');
  return `
    pid nginx.pid;
    error_log stderr crit;
    events { worker_connections 4096; }
    http {
      access_log off;
      ${['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map((use) => `${use}_temp_path ${use};`).join(' ')}
      keepalive_requests 100000;
      limit_req_zone $binary_remote_addr zone=requests:1m rate=${rate ?? 1}r/s;
      limit_conn_zone $binary_remote_addr zone=connections:1m;
      limit_req_status ${status};
      limit_conn_status ${status};
      map "$limit_req_status $limit_conn_status" $retry_after { ~REJECTED "${retryAfter ?? ''}"; }
      upstream api { server 127.0.0.1:${ports.api}; keepalive 256; keepalive_timeout 4s; }
      server {
        listen 127.0.0.1:${ports.secure} ssl http2;
        listen 127.0.0.1:${ports.plain};
        ssl_certificate site.pem;
        ssl_certificate_key site.pem;
        location / { default_type text/html; return 200 '<!doctype html><link rel="icon" href="data:,">'; }
        location /api/ {
          if ($request_method = OPTIONS) { return 204; }
          ${when(rate, `limit_req zone=requests ${when(burst, `burst=${burst} nodelay`)};`)}
          ${when(connections, `limit_conn connections ${connections};`)}
          add_header Retry-After $retry_after always;
          # Without "always", a refusal reaches a page of another origin as a network error.
          add_header Access-Control-Allow-Origin *;
          proxy_http_version 1.1;
          proxy_set_header Connection "";
          proxy_pass http://api;
        }
      }
    }`;
}
