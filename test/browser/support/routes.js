import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { PassThrough } from 'node:stream';

const log = new Map();
const gates = new Map();

/**
 * Routes for the tests' own server.
 * - /file/<path>?id=&hold&fail-first&cors : a project file, counted under `id`; `hold` stops halfway until /release.
 * - /log?id= : how often it was asked for, and how often the browser hung up. /release?id= : sends the rest.
 * - /page?html=&policy= : that page. /raw/<path> : a project file as it is, for any origin.
 */
export async function testRoutes(context, next) {
  const { path, query } = context;
  const entry = log.get(query.id) ?? { requests: 0, aborted: 0 };
  log.set(query.id, entry);
  if (path === '/log') context.body = entry;
  else if (path === '/release') {
    gates.get(query.id)?.();
    context.body = '';
  } else if (path === '/page') {
    if (query.policy) context.set('Content-Security-Policy', query.policy);
    context.type = 'html';
    context.body = `<!doctype html><meta charset="utf-8">${query.html}`;
  } else if (/^\/(file|raw)\//.test(path)) {
    entry.requests++;
    const bytes = await readFile(decodeURIComponent(path.replace(/^\/\w+\//, ''))).catch(() => undefined);
    // The runner marks every file as cacheable; this keeps the browser asking all the same.
    if (query.id) context.set('Vary', '*');
    if (path.startsWith('/raw/')) context.set('Access-Control-Allow-Origin', '*');
    context.type = extname(path) || 'bin';
    if (!bytes || ('fail-first' in query && entry.requests === 1)) {
      context.status = bytes ? 503 : 404;
      context.body = 'No.';
    } else if ('hold' in query) {
      const body = (context.body = new PassThrough());
      context.length = bytes.length;
      body.write(bytes.subarray(0, bytes.length >> 1));
      gates.set(query.id, () => body.end(bytes.subarray(bytes.length >> 1)));
      context.res.on('close', () => context.res.writableEnded || entry.aborted++);
      context.onerror = () => {};
    } else context.body = bytes;
  } else await next();
}
