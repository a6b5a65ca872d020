import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type App, launchApp } from '../support/app.ts';
import { temporaryFile, temporaryFolder } from '../support/paths.ts';

describe('the page', () => {
  let app: App;
  let requests = 0;
  let address;
  const server = createServer((_, response) => response.end(String(++requests)));
  const secret = temporaryFile('secret.txt', 'secret');
  before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    address = `http://127.0.0.1:${server.address().port}/`;
    app = await launchApp();
  });
  after(async () => {
    server.close();
    await app.close();
  });

  it('has no Node, and is sandboxed and isolated', async () => {
    assert.deepEqual(await app.page.evaluate('[typeof require, typeof process]'), ['undefined', 'undefined']);
    const { sandbox, contextIsolation } = await app.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    assert.deepEqual([sandbox, contextIsolation], [true, true]);
  });

  it('fetches nothing but its own files and the open ones', async () => {
    for (const url of [
      address,
      pathToFileURL(secret).href,
      '/../preload.cjs',
      '/..%2Fpreload.cjs',
      '/file/1',
      secret,
    ]) {
      await assert.rejects(
        app.page.evaluate((from) => fetch(from), url),
        /Failed to fetch/,
        url,
      );
    }
    assert.equal(requests, 0);
  });

  it('runs no script from markup or from an open file', async () => {
    const ran = await app.page.evaluate(
      async (path) => {
        const inline = Object.assign(document.createElement('script'), { text: 'window.ran = "inline"' });
        const file = Object.assign(document.createElement('script'), { src: (await window.host.openFile(path)).url });
        const settled = new Promise((resolve) => ['load', 'error'].map((name) => file.addEventListener(name, resolve)));
        document.head.append(inline, file);
        await settled;
        return window.ran;
      },
      temporaryFile('script.pdb', 'window.ran = "file"'),
    );
    assert.equal(ran, undefined);
  });

  it('reads and writes only our kinds of file', async () => {
    await assert.rejects(
      app.page.evaluate((path) => window.host.openFile(path), secret),
      /Cannot open .*secret\.txt/,
    );
    for (const name of ['.bashrc', 'run.sh', 'image.png.exe', 'settings.json']) {
      const path = join(temporaryFolder(), name);
      await assert.rejects(
        app.page.evaluate((to) => window.host.beginFile(to), path),
        /Cannot save/,
      );
      assert.equal(existsSync(path), false);
    }
  });

  it('has its arguments checked', async () => {
    for (const wrong of [
      'openFile(7)',
      'openFile()',
      'writeInFile("id", "text", 0)',
      'resizeWindowBy(NaN, 0)',
      'setMenus({})',
    ]) {
      await assert.rejects(app.page.evaluate(`host.${wrong}`), /Wrong arguments/, wrong);
    }
  });

  it('is refused permissions', async () => {
    assert.equal(await app.page.evaluate(() => Notification.requestPermission()), 'denied');
  });

  it('gets no answers at another address', async () => {
    await app.ready();
    const answer = await app.page.evaluate(() => {
      history.replaceState(null, '', '/other.html');
      return window.host
        .startup()
        .catch((error) => error.message)
        .finally(() => history.replaceState(null, '', '/index.html'));
    });
    assert.equal(answer, 'Unknown sender');
  });

  it('can neither navigate nor open a window', async () => {
    assert.equal(await app.page.evaluate((url) => window.open(url), address), null);
    const prevented = await app.app.evaluate(({ BrowserWindow }, url) => {
      const contents = BrowserWindow.getAllWindows()[0].webContents;
      void contents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
      return new Promise((resolve) => contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)));
    }, address);
    assert.equal(prevented, true);
    assert.equal(requests, 0);
  });
});

describe('the app', () => {
  it('asks nothing of the network but the download that the user wants', async () => {
    const server = createServer((_, response) => response.writeHead(404).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${server.address().port}`;
    const log = join(temporaryFolder(), 'net.json');
    const app = await launchApp({ args: [`--log-net-log=${log}`], env: { HALOMOL_PDB_URL: address } });
    await assert.rejects(app.run('fetch 1abc'), /no such entry/);
    await app.run('turn y 10');
    await app.close();
    server.close();
    const events = readFileSync(log, 'utf8').split('"events":')[1];
    assert.deepEqual(
      new Set(events.match(/(?<="url":")(?!halomol:)[^"]+/g)),
      new Set([`${address}/download/1ABC.cif.gz`]),
    );
  });
});
