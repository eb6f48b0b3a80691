import { insert } from '../collada/insert';
import { createAsset } from '../collada/metadata';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, textTag } from '../xml/markup';

/** Who makes a transfer, to which tool, and when. */
export interface Signature {
  author: string;
  tool: string;
  time: Date;
}

/** Hands an asset, or a whole document, to the signature's tool. It is plain COLLADA, so it travels in the file. */
export function* transfer(element: XmlElement, { author, tool, time }: Signature, comment: string): Steps {
  const contributor = tag('contributor', {}, [
    textTag('author', author),
    textTag('authoring_tool', tool),
    textTag('comments', comment),
  ]);
  const asset = element.child('asset');
  yield* asset ? insert(asset, contributor) : createAsset(element, [contributor], time);
}
