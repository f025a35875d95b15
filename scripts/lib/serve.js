import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/**
 * Serves folders on loopback, as `{ '/prefix/': folder }`, first match first. `handle(request, response, next)` sees
 * each request before them, and returns true if it has answered or will call `next` later. Port 0 picks a free one.
 */
export async function serve(folders, { port = 0, handle } = {}) {
  const mounts = Object.entries(folders).map(([prefix, folder]) => [prefix, sirv(folder, { dev: true })]);
  function answer(request, response) {
    const [prefix, files] = mounts.find(([start]) => request.url.startsWith(start)) ?? [];
    if (!files) return void response.writeHead(404).end('Not found');
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  }
  const server = createServer((request, response) => {
    if (!handle?.(request, response, () => answer(request, response))) answer(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
