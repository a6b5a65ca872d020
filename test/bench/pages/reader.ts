// Halomol's readers with no window around them, behind the same call as a peer's.
import { openModelFile, openTrajectory } from '../../../renderer/formats/open.ts';

window.viewer = {
  async read(url: string, format: string, atoms: number) {
    const bytes = await (await fetch(url)).arrayBuffer();
    const stream = (start: number, end: number) =>
      new ReadableStream({
        pull: (out) =>
          start < end
            ? out.enqueue(new Uint8Array(bytes.slice(start, Math.min(end, (start += 2 ** 20)))))
            : out.close(),
      });
    const source = { name: url, size: bytes.byteLength, stream };
    if (format !== 'xtc' && format !== 'dcd') return (await openModelFile(source)).structure.atoms.count;
    // The peers decode every frame at once.
    const frames = await openTrajectory(source, atoms);
    for (let frame = 0; frame < frames.frameCount; frame++) await frames.readFrame(frame);
    return frames.frameCount;
  },
};
