import type { Assets } from '../collada/assets';
import { pointersIn, respell } from '../collada/pointers';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';

/** Gives the files that the elements name new URIs, by their old ones. Fragments stay. */
export function* renameFiles(assets: Assets, elements: Iterable<XmlElement>, uris: ReadonlyMap<string, string>): Steps {
  for (const element of elements) {
    if (!assets.filesNamedBy(element).some(({ written }) => uris.has(written))) continue;
    const changes = pointersIn(assets, element).flatMap((pointer) => {
      const { file = '', written } = pointer;
      const uri = uris.get(file);
      return uri === undefined ? [] : [[pointer, uri + written.slice(file.length)] as const];
    });
    yield* respell(element, changes);
  }
}
