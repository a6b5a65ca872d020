import { proxy } from 'comlink';

/** Takes the next bytes of a file, or with a position any of them. A worker can call it. */
export type Sink = (bytes: Uint8Array, position?: number) => Promise<void>;

/** Writes a file that appears whole or not at all. */
export async function writing(path: string, work: (sink: Sink) => Promise<void>): Promise<void> {
  const pieces: [Uint8Array, number][] = [];
  let end = 0;
  await work(
    proxy(async (bytes: Uint8Array, position = end) => {
      pieces.push([bytes, position]);
      end = Math.max(end, position + bytes.length);
    }),
  );
  const whole = new Uint8Array(end);
  for (const [bytes, position] of pieces) whole.set(bytes, position);
  await window.host.writeFile(path, whole);
}
