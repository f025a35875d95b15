import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const isRoot = process.getuid?.() === 0;

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const canInstallPackages = isRoot && !!onPath('apt-get');

function installDebianPackages(...packages) {
  console.log(`Installing Debian's ${packages.join(', ')}.`);
  const options = {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', ...packages], options);
}

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/opt/google/chrome/chrome',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map(
    (name) => `${process.env[name]}\\Google\\Chrome\\Application\\chrome.exe`,
  ),
];

const installedChrome = () =>
  process.env.CHROME_PATH ||
  onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome') ||
  USUAL_PLACES.find(existsSync);

const OTHER_ENGINES = ['firefox-esr', 'webkit2gtk-driver', 'xvfb', 'xauth', 'libgl1-mesa-dri', 'libegl1'];

/** All three engines, in one run of the package manager. */
export async function installBrowsers() {
  if (!(onPath('firefox-esr', 'firefox') && onPath('WebKitWebDriver') && onPath('xvfb-run'))) {
    if (!canInstallPackages) throw new Error(`These tests need Debian's ${OTHER_ENGINES.join(', ')}, or their like.`);
    installDebianPackages(...OTHER_ENGINES, ...(installedChrome() ? [] : ['chromium']));
  }
  await findChrome();
}

/** The path of Chrome or Chromium, installed first if there is none. */
export async function findChrome() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH is ${CHROME_PATH}, which does not exist.`);
  const found = installedChrome();
  if (found) return found;
  if (canInstallPackages) {
    console.log('No Chrome or Chromium was found.');
    installDebianPackages('chromium');
    return onPath('chromium');
  }
  const { detectBrowserPlatform, getInstalledBrowsers, install, resolveBuildId } = await import('@puppeteer/browsers');
  const cacheDir = fileURLToPath(new URL('../../.cache/browsers', import.meta.url));
  const [installed] = await getInstalledBrowsers({ cacheDir });
  if (installed) return installed.executablePath;
  console.log(`No Chrome or Chromium was found. Installing Chrome in ${cacheDir}; set CHROME_PATH to use another.`);
  const buildId = await resolveBuildId('chrome', detectBrowserPlatform(), 'stable');
  return (await install({ browser: 'chrome', buildId, cacheDir })).executablePath;
}

/** With GPU=1, the tests and the benchmark draw on the machine's own graphics card. */
export const usesGpu = process.env.GPU === '1';

/** Otherwise software GL, so that results are the same on every machine. There is no traffic of the browser's own. */
const CHROME_FLAGS = [
  ...(usesGpu
    ? ['--enable-gpu', '--ignore-gpu-blocklist']
    : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']),
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  ...(isRoot ? ['--no-sandbox'] : []),
];

/** For tests, which time nothing: these spare the processor, and leave WebGL as it is. */
export const TEST_FLAGS = [
  ...CHROME_FLAGS,
  // The compositor's own software path is much faster than its GL path on software GL.
  ...(usesGpu ? [] : ['--disable-gpu-compositing']),
  // Each new window would draw an address bar that nobody sees, in processes of its own.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI',
];

export async function launchChrome(options = {}) {
  const { launch } = await import('puppeteer-core');
  return launch({ executablePath: await findChrome(), args: [...CHROME_FLAGS], ...options });
}

export const launchTestChrome = (options) => launchChrome({ args: [...TEST_FLAGS], ...options });

/** Chrome's version, and what it draws WebGL with. */
export async function describeChrome() {
  const browser = await launchChrome();
  try {
    const [page] = await browser.pages();
    const renderer = await page.evaluate(() => {
      const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
      return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
    });
    if (!renderer)
      throw new Error(`Chrome has no WebGL 2${usesGpu ? ' on this machine’s GPU. Run without GPU=1' : ''}.`);
    return `${await browser.version()} on ${renderer}`;
  } finally {
    await browser.close();
  }
}
