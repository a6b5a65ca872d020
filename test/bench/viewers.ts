import { pathToFileURL } from 'node:url';
import { quote } from '../../renderer/commands/parameters.ts';
import { generated, type Model } from './model.ts';
import { buildPage, openWindow, peerModules } from './window.ts';

export const HALOMOL = 'halomol';
export const PEERS = ['molstar', 'ngl', '3dmol'];

const PLAIN = 'set lighting plain; set depth-cue 0';

/** Every viewer shows this first, so that none is timed on starting workers or compiling its first shaders. */
export const warmUp = await generated('protein', 300);

/** Halomol, behind the calls that pages/peer.ts gives a peer. Each gives the milliseconds that it took. */
export async function startHalomol({ gl = undefined, style = 'spacefill', isPlain = true } = {}) {
  const setUp = [isPlain ? PLAIN : '', 'set background white; set viewport 1280 720', `set style ${style}`];
  const window = await openWindow({ gl, args: [warmUp.path, '--do', setUp.filter(Boolean).join('; ')] });
  await window.evaluate('probe.until', 'halomol');
  const run = (script: string) => window.evaluate('halomol.run', script);
  const time = (script: string) => window.time('halomol.run', script);
  await run(`style ${style}; hover 640 360; close`);
  return {
    ...window,
    window,
    run,
    time,
    open: (model: Pick<Model, 'path'>) => time(`open ${quote(model.path)}`),
    style: (name: string) => time(`style ${name}`),
    turn: (degrees: number) => time(`turn y ${degrees}`),
    zoom: (factor: number) => time(`zoom ${factor}`),
    hover: (x: number, y: number) => time(`hover ${x} ${y}`),
    hits: async (x: number, y: number) => Boolean(await run(`hover ${x} ${y}`)),
    resize: (width: number, height: number) => time(`set viewport ${width} ${height}`),
  };
}

async function startPeer(name: string, { gl = undefined, style = 'spacefill', isPlain = true, detail = undefined }) {
  const window = await openWindow({ gl, page: await buildPage('peer') });
  await window.evaluate('startPeer', name, pathToFileURL(peerModules()).href, isPlain);
  await window.evaluate('viewer.open', warmUp, style, detail);
  await window.evaluate('viewer.putAway');
  return {
    ...window,
    open: (model: Model) => window.time('viewer.open', model, style, detail),
    style: (next: string) => window.time('viewer.style', next, detail),
    turn: (degrees: number) => window.time('viewer.turn', degrees),
    zoom: (factor: number) => window.time('viewer.zoom', factor),
    hover: (x: number, y: number) => window.time('viewer.hover', x, y),
    hits: (x: number, y: number) => window.evaluate('viewer.hover', x, y),
    async resize(width: number, height: number) {
      await window.call('resize', width, height);
      return window.time('viewer.resize', width, height);
    },
  };
}

export type Viewer = Awaited<ReturnType<typeof startPeer>>;

/** A fresh process, with nothing open. */
export const startViewer = (name: string, setUp = {}): Promise<Viewer> =>
  name === HALOMOL ? startHalomol(setUp) : startPeer(name, setUp);
