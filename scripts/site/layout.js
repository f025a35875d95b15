import { escapeHtml } from './html.js';

const SECTIONS = [
  ['playground', 'playground.html', 'Playground'],
  ['articles', 'index.html#articles', 'Articles'],
  ['manual', 'docs/index.html', 'Manual'],
];

/** A whole page. `name` picks its style sheet, and `section` its place in the menu; `up` leads from it to the site's root. */
export function layout({ name, title, description, body, head = '', up = '', footer = true, section = name }) {
  const links = SECTIONS.map(
    ([each, path, label]) => `<a href="${up}${path}"${each === section ? ' aria-current="true"' : ''}>${label}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="${escapeHtml(description)}">
<title>${escapeHtml(title)}</title>
${head}
<link rel="icon" href="${up}icon.svg">
<link rel="stylesheet" href="${up}assets/${name}.css">
</head>
<body>
<header class="site-header">
<a class="brand" href="${up}index.html"><img src="${up}icon.svg" alt="" width="26" height="26">meshlight</a>
<nav aria-label="Site">${links.join('')}</nav>
</header>
${body}
${footer ? '<footer class="site-footer">meshlight is free software under the MIT licence.</footer>' : ''}
</body>
</html>
`;
}

export const LIBRARY_SCRIPT = '<script type="module" src="meshlight.js"></script>';

/** Has each "Open in playground" link carry what the reader has changed in its figure. */
export const figuresScript = (up = '') => `<script defer src="${up}assets/figures.js"></script>`;
