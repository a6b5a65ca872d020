// Preloaded into main. Playwright hangs if it attaches just as the page commits, so the window waits for it.
const { app } = require('electron');

process.argv.splice(process.argv.indexOf('-r'), 2);
const ready = app.whenReady();
const attached = new Promise((resolve) => (globalThis['__playwright_run'] = resolve));
app.whenReady = () => attached.then(() => ready);
