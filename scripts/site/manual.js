import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { root } from '../lib/bundling.js';
import { codeBlock } from './highlight.js';
import { escapeHtml } from './html.js';
import { figuresScript, layout, LIBRARY_SCRIPT } from './layout.js';
import { playgroundLink } from './link.js';

/** The menu. A page that it does not name joins the last group. */
const GROUPS = {
  Start: ['tutorial'],
  Jobs: [
    'formulas',
    'plots',
    'calculus',
    'steps',
    'models',
    'assemblies',
    'cad',
    'simulations',
    'volumes',
    'scans',
    'splats',
  ],
  'Look up': ['reference', 'guide', 'materials', 'lights', 'animation', 'shaders', 'tables', 'formats'],
  'Take it elsewhere': ['export', 'ar', 'publishing', 'frameworks', 'migrating'],
  'The project': ['playground', 'performance', 'architecture'],
};
const ORDER = Object.values(GROUPS).flat();
const nameOf = (path) => posix.basename(path, '.md');
const rank = (path) => ORDER.indexOf(nameOf(path)) + 1 || ORDER.length + 1;
const groupOpenedBy = (page, pages) =>
  Object.keys(GROUPS).find((group) => pages.find(({ path }) => GROUPS[group].includes(nameOf(path))) === page);

/** The README and the pages under docs/, by their paths in the repository. */
export function readManual() {
  const docs = readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`)
    .sort((a, b) => rank(a) - rank(b));
  return ['README.md', ...docs].map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
}

export const pageName = (path) => (path === 'README.md' ? 'index.html' : `${nameOf(path)}.html`);
export const titleOf = ({ path, text }) =>
  path === 'README.md' ? 'Overview' : (/^# (.*)/m.exec(text)?.[1].replaceAll('`', '') ?? path);

/** Gives each cell the name of its column, which a phone shows in place of the table's head. */
function withColumnNames(table) {
  const names = [...table.matchAll(/<th\b[^>]*>(.*?)<\/th>/g)].map(([, html]) => html.replace(/<[^>]*>/g, ''));
  let cell = 0;
  const named = table.replaceAll('<td', () => `<td data-column="${names[cell++ % names.length]}"`);
  // An empty corner heads nothing.
  return named.replaceAll('<th></th>', '<td></td>');
}

/** Links to other pages lead to their HTML; any other file of the repository is added to `files`. */
function renderMarkdown({ path, text }, pages, files) {
  function relink(token) {
    if (!['link', 'image'].includes(token.type) || /^([a-z]+:|#)/i.test(token.href)) return;
    const [file, fragment = ''] = token.href.split(/(?=#)/);
    const target = posix.join(posix.dirname(path), file);
    if (pages.some((page) => page.path === target)) return void (token.href = pageName(target) + fragment);
    // As .txt, source files are shown by any host rather than run or downloaded.
    const copy = `files/${target}${/\.(png|jpe?g|svg|webp|gif)$/.test(target) ? '' : '.txt'}`;
    files[`docs/${copy}`] = readFileSync(join(root, target));
    token.href = copy;
  }
  function code({ text: source, lang = '' }) {
    const isScene = lang === 'html' && /<\w+-viewer/.test(source);
    const link = isScene
      ? `<a class="try" href="../${playgroundLink(`${source.replace(`${LIBRARY_SCRIPT}\n`, '')}\n`)}">Open in playground</a>`
      : '';
    // The tutorial's figures run here, and so does the markup that starts a job's page. Their files are one folder up.
    const startsJob = GROUPS.Jobs.includes(nameOf(path)) && source.startsWith(LIBRARY_SCRIPT);
    const isLive = isScene && (startsJob || nameOf(path) === 'tutorial');
    const live = source.replace(LIBRARY_SCRIPT, '').replaceAll(' src="', '$&../');
    const result = isLive ? `<div class="stage">${live}</div>` : '';
    return `<div class="example">${result}${codeBlock(source, lang)}${link}</div>`;
  }
  return new Marked(gfmHeadingId(), { walkTokens: relink, renderer: { code } })
    .parse(text)
    .replace(/<table>[^]*?<\/table>/g, (table) => `<div class="table" tabindex="0">${withColumnNames(table)}</div>`);
}

const FIGURE_SCRIPTS = `<script type="module" src="../meshlight.js"></script>\n${figuresScript('../')}`;

const SEARCH_BOX = `<form class="search" role="search">
<input type="search" aria-label="Search the manual" placeholder="Search the manual" autocomplete="off" autocapitalize="off" spellcheck="false">
<div class="results" tabindex="-1"><p role="status"></p><ul></ul></div></form>`;

function menu(pages, current, html) {
  const headings = [...html.matchAll(/<h2 id="([^"]*)">(.*?)<\/h2>/g)].map(
    ([, id, label]) => `<a href="#${id}">${label.replace(/<[^>]*>/g, '')}</a>`,
  );
  const link = (page) =>
    `<a href="${pageName(page.path)}"${page === current ? ' aria-current="page"' : ''}>${escapeHtml(titleOf(page))}</a>`;
  const entries = pages.map((page) => {
    const group = groupOpenedBy(page, pages);
    return (group ? `<b>${group}</b>` : '') + link(page) + (page === current ? `<div>${headings.join('')}</div>` : '');
  });
  // On a wide screen the style sheet keeps the popover open, as a column.
  return `<nav aria-label="Manual"><a class="skip" href="#page">Skip the menu</a>
<button popovertarget="contents">Contents</button>
${SEARCH_BOX}
<div class="contents" id="contents" popover>${entries.join('')}</div></nav>`;
}

export function manualPages() {
  const pages = readManual();
  const files = {};
  for (const page of pages) {
    const html = renderMarkdown(page, pages, files);
    files[`docs/${pageName(page.path)}`] = layout({
      name: 'manual',
      title: `${titleOf(page)} · meshlight`,
      description: `The meshlight manual: ${titleOf(page)}.`,
      up: '../',
      head: `${html.includes('<div class="stage">') ? FIGURE_SCRIPTS : ''}
<script defer src="../assets/search.js"></script>`,
      body: `<div class="manual">${menu(pages, page, html)}<main class="prose" id="page">${html}</main></div>`,
    });
  }
  return files;
}
