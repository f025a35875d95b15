/**
 * Answers the library's requests from `find`, so that markup and models keep their file names where there is no
 * server to ask. A URL in the page's own folder is given as a path from there.
 */
export function answerFetches(find: (url: string) => Promise<Blob | undefined>): void {
  const platformFetch = fetch.bind(window);
  const folder = new URL('.', location.href).href;
  window.fetch = async (input, options) => {
    const { href, protocol } = new URL(input instanceof Request ? input.url : input, folder);
    if (protocol === 'data:' || protocol === 'blob:') return platformFetch(input, options);
    const blob = await find(href.startsWith(folder) ? href.slice(folder.length) : href);
    options?.signal?.throwIfAborted();
    return blob ? new Response(blob) : new Response(null, { status: 404, statusText: 'Not Found' });
  };
}
