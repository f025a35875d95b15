import { readDemoFile } from './examples.js';
import { codeBlock } from './highlight.js';
import { dedent, fill } from './html.js';
import { figuresScript, layout, LIBRARY_SCRIPT } from './layout.js';
import { playgroundLink } from './link.js';

export function moonPage() {
  const styles = readDemoFile('styles/space.css');
  /** Follows a figure with its own markup. The playground also needs the style sheet that lays it out. */
  function withSource(figure) {
    const markup = `${dedent(figure)}\n`;
    return `${figure}
<details class="markup"><summary>Markup</summary>${codeBlock(markup)}
<a href="${playgroundLink(`${markup}<style>\n${styles}</style>\n`)}">Open in playground</a></details>`;
  }
  return layout({
    name: 'moon',
    section: 'articles',
    title: 'Phases and eclipses · meshlight',
    description: 'Why the Moon has phases, and why there is not an eclipse every month, in figures that you can move.',
    head: `${LIBRARY_SCRIPT}\n${figuresScript()}`,
    body: fill(readDemoFile('pages/moon.html').replace(/^ *<figure[^]*?<\/figure>/gm, withSource), {
      styles: `<details class="markup"><summary>Style sheet</summary>${codeBlock(styles, 'css')}</details>`,
    }),
  });
}
