import * as v from 'valibot';
import { linkBase } from '../collada/paths';
import { relativeUri } from '../collada/uri';
import type { Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';

/** Files that a document could not reach where they are, because an archive lies between. They are copied. */
export const carried = v.array(
  v.object({ from: v.string(), to: v.string(), bytes: v.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array) }),
);

export type Carried = v.InferOutput<typeof carried>;

export function* putCarried(files: Carried): Steps {
  for (const { to, bytes } of files) yield { op: 'putFile', path: to, bytes };
}

/** How the document names the copy of a file. Undefined for one that is not carried. */
export function carriedUri(document: XmlDocument, files: Carried, path: string | undefined): string | undefined {
  const copy = files.find(({ from }) => from === path);
  return copy && relativeUri(linkBase(document), copy.to);
}
