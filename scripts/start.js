// Builds the library and the site, and serves them on loopback.
import { serve } from './lib/serve.js';
import { buildSite, SITE_FOLDER } from './site/build.js';

const USUAL_PORT = 8000;
const port = process.env.PORT ? Number(process.env.PORT) : USUAL_PORT;
if (!Number.isInteger(port) || port < 0 || port > 65535) {
  console.error(`PORT is "${process.env.PORT}", which is not a number from 0 to 65535.`);
  process.exit(1);
}

await import('./build.js');
await buildSite(SITE_FOLDER);

const folders = { '/': SITE_FOLDER };
const { url } = await serve(folders, { port }).catch((error) => {
  if (error.code !== 'EADDRINUSE') throw error;
  console.log(`Port ${port} is busy, so another is used.`);
  return serve(folders);
});
console.log(`meshlight is at ${url}/ (Ctrl+C stops it).`);
