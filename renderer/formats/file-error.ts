/** A file that cannot be opened. Its message reads `name.pdb, line 7: cause`. */
export class FileError extends Error {
  override readonly name = 'FileError';

  constructor(
    fileName: string,
    readonly line: number | null,
    cause: string,
  ) {
    super(`${fileName}${line === null ? '' : `, line ${line}`}: ${cause}`);
  }
}
