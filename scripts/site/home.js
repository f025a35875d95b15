import { readDemoFile, readJobs } from './examples.js';
import { codeBlock } from './highlight.js';
import { escapeHtml, fill } from './html.js';
import { figuresScript, layout, LIBRARY_SCRIPT } from './layout.js';

/** The gallery's last group, for what serves any job. */
const MORE = { name: 'more', title: 'Shaders, particles, cloth and code' };

const withoutPanel = (markup) => markup.replace(/\spanel(="[^"]*")?(?=[\s>])/g, '');

/** A card has no room for a panel, and stands still at a telling moment until it is pointed at. */
const asStill = ({ markup, still = 0 }) => withoutPanel(markup).replace(/<\w+-viewer/g, `$& paused time="${still}"`);

const playgroundLink = ({ name, title }) =>
  `<a href="playground.html#example=${name}" aria-label="Open in playground: ${escapeHtml(title)}">Open in playground</a>`;

const source = ({ name, title, markup }) => `
<button popovertarget="source-${name}" aria-label="Source of ${escapeHtml(title)}">Source</button>
<div class="source" id="source-${name}" popover role="dialog" aria-label="Source of ${escapeHtml(title)}">
<header><b>${escapeHtml(title)}</b><button data-copy>Copy</button>
<button popovertarget="source-${name}" popovertargetaction="hide">Close</button></header>
${codeBlock(markup)}
</div>`;

/** The figure waits in a template, since even a lazy viewer fetches the code for its tags. */
const card = (example) => `
<article class="card${example.wide ? ' wide' : ''}"${example.rewind ? ' data-rewind' : ''}>
<div class="stage${/<scene-(control|value|step)/.test(example.markup) ? ' tall' : ''}"><template>${asStill(example)}</template></div>
<h4>${escapeHtml(example.title)}</h4>
<p>${escapeHtml(example.blurb)}</p>
<div class="actions">${playgroundLink(example)}${source(example)}</div>
</article>`;

const jobSection = ({ name, headline, blurb, manual }, example, index) => `
<section class="job" id="${name}">
<header><h2>${escapeHtml(headline)}</h2><p>${escapeHtml(blurb)}</p></header>
<div class="window">
<div class="stage">${index ? `<template>${example.markup}</template>` : example.markup}</div>
<div class="markup">${codeBlock(example.markup)}
<div class="actions"><button data-copy>Copy</button>${playgroundLink(example)}
<a href="docs/${manual}.html" aria-label="Manual: ${escapeHtml(headline)}">Manual</a>
<a href="#gallery-${name}" aria-label="Gallery: ${escapeHtml(headline)}">Gallery</a></div></div>
</div>
</section>`;

const galleryGroup = ({ name, title }, examples) => `
<h3 id="gallery-${name}">${escapeHtml(title)}</h3>
<div class="cards">${examples.flatMap((example) => (example.job === name ? card(example) : [])).join('')}</div>`;

export function homePage(examples) {
  const jobs = readJobs();
  const leads = jobs.map((job) => examples.find(({ name }) => name === job.example));
  const others = examples.filter((example) => !leads.includes(example));
  return layout({
    name: 'home',
    title: 'meshlight: 3D figures as HTML tags',
    description:
      'Explain an idea, plot a formula, or show a product, a CAD file, a simulation or a scan, in a few lines of HTML.',
    head: `${LIBRARY_SCRIPT}\n${figuresScript()}\n<script defer src="assets/home.js"></script>`,
    body: fill(readDemoFile('pages/home.html'), {
      script: codeBlock(LIBRARY_SCRIPT),
      jobLinks: jobs.map(({ name, title }) => `<a class="button" href="#${name}">${escapeHtml(title)}</a>`).join(''),
      jobs: jobs.map((job, index) => jobSection(job, leads[index], index)).join(''),
      gallery: [...jobs, MORE].map((group) => galleryGroup(group, others)).join(''),
    }),
  });
}
