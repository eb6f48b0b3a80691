import { basename } from 'node:path';
import { refuse } from '../../../shared/errors';
import { ownerOf } from '../../../shared/ownership/owner';
import { isForeign } from '../../../shared/ownership/tools';
import { extensionOf } from '../../files/extension';
import { Reader } from '../../workspace/reader';
import { skim } from '../links/skim';
import { piecesOf } from '../working/disk';

const NATIVE: Record<string, string | undefined> = {
  blend: 'Blender',
  ma: 'Maya',
  mb: 'Maya',
  max: '3ds Max',
  skp: 'SketchUp',
  c4d: 'Cinema 4D',
};

/** The tool that owns a file as a whole. */
export async function toolOf(file: string): Promise<string> {
  const extension = extensionOf(file);
  const isCollada = ['dae', 'zae', 'kmz'].includes(extension);
  const [document] = isCollada ? await new Reader().documentsIn(file, (await skim(piecesOf(file))).bytes) : [];
  const owner = document ? ownerOf(document.root) : NATIVE[extension];
  return isForeign(owner) ? owner : refuse(`No other tool owns ${basename(file)}.`);
}
