import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { refuse } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import { built } from '../../app/paths';

/** What is used of Basis Universal, whose encoder also transcodes. */
interface Basis {
  KTX2File: new (bytes: Uint8Array) => {
    isValid(): boolean;
    getWidth(): number;
    getHeight(): number;
    startTranscoding(): number;
    transcodeImage(into: Uint8Array, ...imageFormatAndChannels: number[]): number;
    close(): void;
    delete(): void;
  };
}

const RGBA32 = 13;

const isKtx2 = (bytes: Buffer) => bytes.toString('latin1', 0, 7) === '\xabKTX 20';

/** The window reads no KTX2, so it gets the texels that a graphics card would show, as a PNG. Any other image stays. */
export async function viewable(bytes: Buffer): Promise<Buffer> {
  if (!isKtx2(bytes)) return bytes;
  const url = pathToFileURL(built('main/ktx2/node/NodeBasisEncoder.js')).href;
  const { nodeEncoder } = (await import(/* @vite-ignore */ url)) as { nodeEncoder: { init(): Promise<Basis> } };
  const file = new (await nodeEncoder.init()).KTX2File(bytes);
  try {
    const [width, height] = file.isValid() ? [file.getWidth(), file.getHeight()] : [0, 0];
    const fits = width && height && Math.max(width, height) <= LIMITS.imageSide;
    const data = Buffer.alloc(fits ? 4 * width * height : 0);
    const isDone = fits && file.startTranscoding() && file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1);
    if (!isDone) refuse('That KTX2 image is damaged, or is not Basis Universal.');
    return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), { filterType: 0, deflateLevel: 1 });
  } finally {
    file.close();
    file.delete();
  }
}
