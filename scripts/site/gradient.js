import { readDemoFile } from './examples.js';
import { codeBlock } from './highlight.js';
import { fill } from './html.js';
import { layout, LIBRARY_SCRIPT } from './layout.js';

export function gradientPage() {
  const text = readDemoFile('pages/gradient.html');
  // The text drives the figure, so the markup to learn from is that of the whole article.
  const markup = text.replace(/^ *<!--.*-->\n/gm, '');
  return layout({
    name: 'gradient',
    section: 'articles',
    title: 'What a gradient is · meshlight',
    description: 'From two slopes on a hillside to the gradient, in a figure that follows the text. With questions.',
    head: LIBRARY_SCRIPT,
    body: fill(text, {
      source: `<details class="markup"><summary>Markup of this page</summary>${codeBlock(markup)}</details>`,
    }),
  });
}
