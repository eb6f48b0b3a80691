import { assetOf } from '../collada/asset';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { anyOf, VERSIONS, type Side, type Trio } from './trio';
import { materialsByEffect, subjectOf, subjectWords, type Subject } from './words';

/** Two changes that cannot both be kept. */
export interface Conflict extends Subject {
  /** Names it among the conflicts of the same three files. */
  key: string;
  /** The asset in our document, if that has it. */
  element?: Key;
  /** Absent when it is about the whole asset. */
  property?: string;
  ours: string;
  theirs: string;
}

/** The side that wins a conflict, by its key. */
export type Choose = (key: string) => Side;

export const conflictWords = ({ property, ours, theirs, ...subject }: Conflict): string =>
  `${subjectWords(subject)}: ${property ? `${property}: ` : ''}ours ${ours}, theirs ${theirs}`;

export class Conflicts {
  readonly found: Conflict[] = [];

  constructor(
    private readonly choose: Choose,
    private readonly ours: XmlDocument,
  ) {}

  /** Notes a conflict at an element, and gives the side that wins. `aspect` tells those at one element apart. */
  settle(at: Trio<XmlElement>, aspect: string, words: Pick<Conflict, 'property' | Side>): Side {
    const version = VERSIONS.find((each) => at[each]) ?? 'base';
    const key = `${version} ${at[version]?.key} ${aspect}`;
    const element = anyOf(at);
    const asset = shownAs(assetOf(element) ?? element.document.root);
    this.found.push({
      key,
      ...subjectOf(asset),
      ...words,
      element: asset.document === this.ours ? asset.key : undefined,
    });
    return this.choose(key);
  }
}

/** An effect is known by its material, if it has just one. */
function shownAs(asset: XmlElement): XmlElement {
  if (asset.name !== 'effect') return asset;
  const users = materialsByEffect(asset.document.root).get(asset);
  return users?.length === 1 ? users[0] : asset;
}
