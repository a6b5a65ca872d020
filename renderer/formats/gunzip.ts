import { Gunzip } from 'fflate';
import { BadInput, CutShort, formatCount, LIMITS } from '../structure/limits.ts';
import type { ByteSource } from './model-file.ts';

export async function* gunzip(source: ByteSource): AsyncGenerator<Uint8Array> {
  const limit = Math.max(LIMITS.unpackedBytes, LIMITS.packingRatio * source.size);
  let delivered = 0;
  function counted(piece: Uint8Array): Uint8Array {
    delivered += piece.length;
    if (delivered > limit) throw new BadInput(`it unpacks to more than ${formatCount(limit)} bytes, past the limit`);
    return piece;
  }
  try {
    const packed = source.stream(0, source.size) as ReadableStream<Uint8Array<ArrayBuffer>>;
    for await (const piece of packed.pipeThrough(new DecompressionStream('gzip'))) yield counted(piece);
  } catch (error) {
    if (error instanceof BadInput) throw error;
    let offset = 0;
    for await (const piece of gunzipMembers(source)) {
      offset += piece.length;
      if (offset > delivered) yield counted(piece.subarray(piece.length - (offset - delivered)));
    }
  }
}

/** The platform's faster decoder stops after one member, and `bgzip` or `cat *.gz` makes files of several. */
async function* gunzipMembers(source: ByteSource): AsyncGenerator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let members = 1;
  let memberSize = 0;
  let lastWord = 0;
  const decoder = new Gunzip((piece) => {
    pieces.push(piece);
    memberSize += piece.length;
  });
  decoder.onmember = () => {
    members++;
    memberSize = 0;
  };
  const damaged = new BadInput('the gzip data is damaged');
  for await (const packed of source.stream(0, source.size)) {
    try {
      decoder.push(packed);
    } catch {
      throw damaged;
    }
    for (const byte of packed.subarray(-4)) lastWord = (lastWord >>> 8) | (byte << 24);
    yield* pieces.splice(0);
  }
  // This decoder does not always notice a missing end, but a whole member ends with its own size.
  if (lastWord !== (memberSize | 0)) throw new CutShort('the gzip data is cut short');
  if (members === 1) throw damaged;
}
