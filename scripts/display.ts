import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';

let starting: Promise<void> | undefined;

/** On Linux without a display, starts an Xvfb that lasts as long as this process and sets `DISPLAY`. */
export async function ensureDisplay(): Promise<void> {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  await (starting ??= startXvfb());
}

async function startXvfb(): Promise<void> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '3840x2400x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  server.on('error', (cause) => server.stdout.destroy(new Error('There is no display. Install Xvfb.', { cause })));
  process.once('exit', () => server.kill());
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  server.unref();
  (server.stdout as Socket).unref();
}
