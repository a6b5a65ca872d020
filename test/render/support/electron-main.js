// Runs each script that the tests send in an off-screen page, which needs no display, and sends back its result.
import { app, BrowserWindow } from 'electron';

async function serve() {
  const webPreferences = { offscreen: true, backgroundThrottling: false };
  const { webContents } = new BrowserWindow({ show: false, width: 64, height: 64, webPreferences });
  webContents.on('render-process-gone', () => app.exit(1));
  await webContents.loadURL('about:blank');
  process.on('message', ({ number, script }) => {
    webContents.executeJavaScript(script).then(
      (reply) => process.send({ number, reply }),
      (error) => process.send({ number, reply: JSON.stringify({ error: String(error) }) }),
    );
  });
  process.send({ number: 0, reply: '{}' });
}

process.on('disconnect', () => app.exit());
void app.whenReady().then(serve);
