import { LIBRARY_MODULE, redirectImports } from '../library-module.js';
import { sanitize } from '../sanitize.js';

export const MAX_EMBEDDED_BYTES = 100 * 2 ** 20;

async function siteText(path: string): Promise<string> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`Could not load ${path}: the server answered ${response.status}.`);
  return response.text();
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** `\x3C` means `<` in strings and patterns alike, and cannot end the element. */
const inScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3C');

/** A page that needs no other file and no server. The scene's own JavaScript goes in only `withScripts`. */
export async function oneFilePage(markup: string, files: Map<string, Blob>, withScripts: boolean): Promise<Blob> {
  if ([...files.values()].reduce((bytes, { size }) => bytes + size, 0) > MAX_EMBEDDED_BYTES) {
    throw new Error(`This scene’s files pass the limit of ${MAX_EMBEDDED_BYTES / 2 ** 20} MiB for one page.`);
  }
  const [library, fileServer, styles] = await Promise.all(
    ['meshlight.standalone.js', 'assets/embedded-files.js', 'assets/sandbox.css'].map(siteText),
  );
  const embedded = await Promise.all([...files].map(async ([url, blob]) => [url, await dataUrl(blob)]));
  const { content, scripts } = sanitize(markup);

  // The markup's author cannot know the nonce, so nothing that slipped past the allow-list could run.
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join('');
  const script = (code: string, attributes = ''): string =>
    `<script nonce="${nonce}"${attributes}>${inScript(code)}</script>`;
  const libraryUrl = `data:text/javascript,${encodeURIComponent(LIBRARY_MODULE)}`;
  const ownScripts = withScripts
    ? [
        script(JSON.stringify({ imports: { meshlight: libraryUrl } }), ' type="importmap"'),
        ...scripts.map((code) => script(redirectImports(code, 'meshlight'), ' type="module"')),
      ]
    : [];
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' 'unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:; connect-src data: blob:; base-uri 'none'`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>meshlight scene</title>
<style>${styles}</style>
<main class="stage">
${content.innerHTML.trim()}
</main>
${ownScripts.join('\n')}
<script type="application/json" id="meshlight-files">${JSON.stringify(embedded).replaceAll('<', '\\u003c')}</script>
${script(fileServer)}
${script(library, ' data-global="meshlight"')}
</html>
`;
  return new Blob([page], { type: 'text/html' });
}
