import { readDemoFile } from './examples.js';
import { escapeHtml, fill } from './html.js';
import { layout } from './layout.js';

// `frame-src` also governs where the sandbox may navigate itself. Other hosts are fetched only with consent.
const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "connect-src 'self' https: http:",
  "frame-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export function playgroundPages(examples) {
  const options = examples.map(({ name, title }) => `<option value="example=${name}">${escapeHtml(title)}</option>`);
  return {
    'sandbox.html': readDemoFile('pages/sandbox.html'),
    'playground.html': layout({
      name: 'playground',
      title: 'Playground · meshlight',
      description: 'Write meshlight markup beside the live result, then copy, share or download it.',
      head: `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script defer src="assets/playground.js"></script>`,
      body: fill(readDemoFile('pages/playground.html'), { examples: options.join('') }),
      footer: false,
    }),
  };
}
