// Goes into a downloaded page, where it serves the files that the page carries as data: URLs.
import { answerFetches } from './answer-fetches.js';

const files = new Map<string, string>(JSON.parse(document.querySelector('#meshlight-files')!.textContent));

answerFetches(async (url) => (files.has(url) ? (await fetch(files.get(url)!)).blob() : undefined));
