const WEBDRIVER_KEYS = {
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Enter: '\uE006',
  Escape: '\uE00C',
  Shift: '\uE008',
};

/** The command `hold-key`, since the runner's own `sendKeys` cannot hold a key down through WebDriver. */
export const holdKeyPlugin = {
  name: 'hold-key',
  async executeCommand({ command, payload, session: { browser, id } }) {
    if (command !== 'hold-key') return undefined;
    const { key, isDown } = payload;
    if (browser.type === 'puppeteer') await browser.getPage(id).keyboard[isDown ? 'down' : 'up'](key);
    else {
      const actions = [{ type: isDown ? 'keyDown' : 'keyUp', value: WEBDRIVER_KEYS[key] ?? key }];
      await browser.driverManager.performActions(id, [{ type: 'key', id: 'keyboard', actions }]);
    }
    return true;
  },
};
