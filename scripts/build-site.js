// Writes the static site to site-dist/. Needs dist/, which `npm run build` writes.
import { buildSite, SITE_FOLDER } from './site/build.js';

await buildSite(SITE_FOLDER);
