/** What the main process offers the window, as `window.host`. A failed call rejects with the message a user should see. */
export interface Host {
  startup(): Promise<Startup>;
  /** Holds the file open until `closeFile`, so its bytes outlive a deletion. */
  openFile(path: string): Promise<OpenFile>;
  closeFile(url: string): Promise<void>;
  addRecentFile(path: string): Promise<void>;
  chooseFilesToOpen(): Promise<string[]>;
  /** The dialog offers the given extensions. */
  chooseSavePath(suggestedName: string, extensions: string[]): Promise<string | null>;
  /** Writes atomically. */
  writeFile(path: string, bytes: Uint8Array): Promise<void>;
  /** The path of a PDB or AlphaFold entry in the cache. */
  download(identifier: string): Promise<string>;
  cancelDownload(identifier: string): Promise<void>;
  setMenus(menus: Menus): Promise<void>;
  setTheme(theme: 'system' | 'light' | 'dark'): Promise<void>;
  /** Grows or shrinks the window's content by that many CSS pixels. */
  resizeWindowBy(width: number, height: number): Promise<void>;
  pathForFile(file: File): string;
  /** A menu item was chosen, or the system asked for a file: a command and its arguments. */
  onCommand(listener: (words: string[]) => void): void;
  onDownloadProgress(listener: (progress: { identifier: string; received: number; total?: number }) => void): void;
}

export interface Startup {
  files: string[];
  /** The texts of `--do`, each of which may hold several commands. */
  scripts: string[];
  /** The first is shown when no file is given. */
  samples: { title: string; path: string }[];
}

export interface OpenFile {
  path: string;
  name: string;
  size: number;
  /** Workers fetch the bytes from here, with a `Range` header. */
  url: string;
}

/** Main adds what is its own: Open Recent, the clipboard roles, full screen, About and Quit. */
export type Menus = Record<'File' | 'Edit' | 'View' | 'Select' | 'Help', MenuItem[]>;

export type MenuItem =
  | 'separator'
  | 'recent files'
  | { label: string; items: MenuItem[] }
  | { label: string; words: string[]; accelerator?: string; checked?: boolean; enabled?: boolean };
