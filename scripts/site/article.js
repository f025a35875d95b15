import { readDemoFile } from './examples.js';
import { codeBlock } from './highlight.js';
import { dedent } from './html.js';
import { figuresScript, layout, LIBRARY_SCRIPT } from './layout.js';
import { playgroundLink } from './link.js';

/** Follows a figure with its own markup, so that what the reader copies cannot differ from what they see. */
function withSource(_, stage, caption) {
  const markup = `${dedent(stage)}\n<p>\n${dedent(caption).replace(/^/gm, '  ')}\n</p>\n`;
  return `<figure><div class="stage">${stage}</div><figcaption>${caption}</figcaption></figure>
<details class="markup"><summary>Markup</summary>${codeBlock(markup)}
<a href="${playgroundLink(markup)}">Open in playground</a></details>`;
}

export function articlePage() {
  const text = readDemoFile('pages/article.html');
  return layout({
    name: 'article',
    section: 'articles',
    title: 'From a triangle to a scene · meshlight',
    description: 'How a 3D picture is made, in figures that you can turn and tune.',
    head: `${LIBRARY_SCRIPT}\n${figuresScript()}`,
    body: text.replace(/<figure>([^]*?)<figcaption>([^]*?)<\/figcaption>\s*<\/figure>/g, withSource),
  });
}
