import { fileKey } from '../file-names.js';
import { LIBRARY_MODULE, redirectImports } from '../library-module.js';
import { sanitize } from '../sanitize.js';
import { checkSize, isKernelFile, KERNEL_LICENSE, PAGE_HEAD, siteFile } from './page-parts.js';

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
  checkSize(files);
  const [library, fileServer, styles] = await Promise.all(
    ['meshlight.standalone.js', 'assets/embedded-files.js', 'assets/sandbox.css'].map(async (path) =>
      (await siteFile(path)).text(),
    ),
  );
  const byKey = new Map([...files].map(([url, blob]) => [fileKey(url), blob]));
  const embedded = await Promise.all([...byKey].map(async ([key, blob]) => [key, await dataUrl(blob)]));
  // The LGPL asks that its text go wherever OpenCASCADE does.
  const license = [...files.keys()].some(isKernelFile) ? await (await siteFile(KERNEL_LICENSE)).text() : '';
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
  const page = `${PAGE_HEAD}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<style>${styles}</style>
<main class="stage">
${content.innerHTML.trim()}
</main>
${ownScripts.join('\n')}
<script type="application/json" id="meshlight-files">${JSON.stringify(embedded).replaceAll('<', '\\u003c')}</script>
${license && script(license, ' type="text/plain"')}${script(fileServer)}
${script(library, ' data-global="meshlight"')}
</html>
`;
  return new Blob([page], { type: 'text/html' });
}
