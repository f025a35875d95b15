// The component tests in Chromium, Firefox and WebKitGTK, or in those that BROWSERS lists. Linux only.
import { spawnSync } from 'node:child_process';
import { canInstallPackages, installDebianPackages, onPath } from './lib/browsers.js';

const PACKAGES = ['firefox-esr', 'webkit2gtk-driver', 'xvfb', 'xauth', 'libgl1-mesa-dri', 'libegl1'];

if (!(onPath('firefox-esr', 'firefox') && onPath('WebKitWebDriver') && onPath('xvfb-run'))) {
  if (!canInstallPackages) throw new Error(`These tests need Debian's ${PACKAGES.join(', ')}, or their like.`);
  installDebianPackages(...PACKAGES);
}

// Neither Firefox nor WebKit has WebGL without a display.
const display = ['-a', '-s', '-screen 0 1280x900x24 -nolisten tcp'];
const env = { BROWSERS: 'chromium,firefox,webkit', ...process.env };
const { status } = spawnSync('xvfb-run', [...display, 'npx', 'web-test-runner', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env,
});
process.exitCode = status ?? 1;
