import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { findElectron, sandboxSwitches } from '../../scripts/electron.ts';
import { root, temporaryFolder } from './paths.ts';

export interface ElectronOptions {
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** The device pixel ratio. */
  scale?: number;
  /** By default a fresh folder, as on the first run. */
  userData?: string;
}

/** Starts the built app under Playwright. */
export const launchElectron = ({ args = [], env, cwd, scale = 1, userData = temporaryFolder() }: ElectronOptions) =>
  _electron.launch({
    executablePath: findElectron(),
    args: [
      ...sandboxSwitches,
      '-r',
      join(import.meta.dirname, 'wait-for-playwright.cjs'),
      root,
      `--user-data-dir=${userData}`,
      `--force-device-scale-factor=${scale}`,
      ...args,
    ],
    env: { ...(process.env as Record<string, string>), ...env },
    cwd,
    // Playwright would otherwise force the light theme.
    colorScheme: null,
  });
