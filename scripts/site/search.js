import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import MiniSearch from 'minisearch';
import { importSource } from '../lib/bundling.js';
import { unescapeHtml } from './html.js';
import { pageName, readManual, titleOf } from './manual.js';

const plainText = (html) =>
  unescapeHtml(html.replace(/<\/td>/g, ' · ').replace(/<[^>]*>/g, ''))
    .replace(/(\s*·)+\s+/g, ' · ')
    .replace(/\s+/g, ' ')
    .trim();

/** One for each heading. Examples and the heads of tables are left out, since they repeat the same few words. */
function sectionsOf(page) {
  const html = new Marked(gfmHeadingId()).parse(page.text).replace(/<(pre|thead)>[^]*?<\/\1>/g, '');
  return [...html.matchAll(/<h(\d) id="([^"]*)">(.*?)<\/h\1>([^]*?)(?=<h\d |$)/g)].map(
    ([, level, id, heading, body]) => ({
      id: pageName(page.path) + (level === '1' ? '' : `#${id}`),
      page: titleOf(page),
      heading: level === '1' ? titleOf(page) : plainText(heading),
      text: plainText(body),
    }),
  );
}

/** The JSON that the search box fetches. */
export async function searchIndex() {
  const { INDEXING } = await importSource('demo/search/indexing.ts');
  const index = new MiniSearch(INDEXING);
  index.addAll(readManual().flatMap(sectionsOf));
  return JSON.stringify(index);
}
