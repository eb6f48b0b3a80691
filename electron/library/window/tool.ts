import { basename } from 'node:path';
import { refuse } from '../../../shared/errors';
import { hasColladaName } from '../../../shared/formats/extensions';
import { ownerOf } from '../../../shared/ownership/owner';
import { isForeign } from '../../../shared/ownership/tools';
import { extensionOf } from '../../files/extension';
import { piecesOf } from '../working/disk';
import { documentIn } from '../working/gate';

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
  const document = hasColladaName(file) && (await documentIn(file, piecesOf(file)));
  const owner = document ? ownerOf(document.root) : NATIVE[extensionOf(file)];
  return isForeign(owner) ? owner : refuse(`No other tool owns ${basename(file)}.`);
}
